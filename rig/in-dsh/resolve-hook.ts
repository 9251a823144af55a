/** Mends a packaging fault of dsh 0.2.1: it cannot find one of its own packages, and dsh Web then fails to load. */
import module from 'node:module';

type Resolve = (specifier: string, context: object) => unknown;

const MISPLACED = '@deepseek-ai/dsh-host-directory-picker';
const LOCATION = `file:///snapshot/node/node_modules/@deepseek-ai/dsh/node_modules/${MISPLACED}-browse/node_modules/${MISPLACED}/lib/index.js`;

// The commands that agents run must not inherit this hook.
delete process.env.NODE_OPTIONS;

// dsh brings its own Node, which is newer than our types.
(module as unknown as { registerHooks(hooks: object): void }).registerHooks({
  resolve: (specifier: string, context: object, next: Resolve) =>
    specifier === MISPLACED
      ? { url: LOCATION, format: 'module', shortCircuit: true }
      : next(specifier, context),
});
