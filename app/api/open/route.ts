export { handleDrop as POST } from '@/server/http/api-handlers';
