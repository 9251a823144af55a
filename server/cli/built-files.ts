/** The other parts of the build, found from the CLI's own bundle in `dist`. */
import { fileURLToPath } from 'node:url';

export const WORKER_FILE = new URL('./log-worker.js', import.meta.url);
export const AUDIT_WORKER_FILE = new URL('./audit-worker.js', import.meta.url);
export const BRIDGE_FOLDER = fileURLToPath(new URL('./bridge', import.meta.url));
export const BRIDGE_FILE = fileURLToPath(new URL('./bridge/index.mjs', import.meta.url));
export const APP_FOLDER = fileURLToPath(new URL('./app', import.meta.url));
