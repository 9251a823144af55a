import { getApi } from '@/server/runtime';

function handle(request: Request): Promise<Response> {
  return getApi().handleTrpc(request);
}

export { handle as GET, handle as POST };
