import { getApi } from '@/server/runtime';

export function POST(request: Request): Promise<Response> {
  return getApi().handleDrop(request);
}
