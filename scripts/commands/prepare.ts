/** npm's `prepare`, which runs before packing and in an install from git. */
export { ensureBuilt as main } from './build';
