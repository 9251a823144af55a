import { createServer } from 'node:http';
import { listen, ListenError, type Address } from '@/server/listen';
import { about, type Check } from './check';

export async function checkPort(address: Address): Promise<Check> {
  const { ok, failed } = about('port');
  const server = createServer();
  try {
    await listen(server, address);
    return ok(address.port === 0 ? `${address.host} has a free port.` : `Port ${address.port} is free.`);
  } catch (error) {
    if (!(error instanceof ListenError)) throw error;
    return error.heldByDashboard
      ? ok(`A dashboard is running on port ${address.port}.`)
      : failed(error.problem, error.fix);
  } finally {
    server.close();
  }
}
