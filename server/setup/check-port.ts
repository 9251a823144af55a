import { createServer } from 'node:http';
import { t } from '@/lib/i18n/translate';
import { listen, ListenError, type Address } from '@/server/listen';
import { about, type Check } from './check';

export async function checkPort(address: Address): Promise<Check> {
  const { ok, failed } = about('port');
  const server = createServer();
  try {
    await listen(server, address);
    return ok(
      address.port === 0
        ? t('{host} has a free port.', { host: address.host })
        : t('Port {port} is free.', { port: address.port }),
    );
  } catch (error) {
    if (!(error instanceof ListenError)) throw error;
    return error.heldByDashboard
      ? ok(t('A dashboard is running on port {port}.', { port: address.port }))
      : failed(error.problem, error.fix);
  } finally {
    server.close();
  }
}
