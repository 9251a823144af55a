/** Mends a packaging fault of dsh 0.2.1: it cannot find one of its own packages, and dsh Web then fails to load. */
import module from 'node:module';

interface ResolveContext {
  parentURL?: string;
}
type Resolve = (specifier: string, context: ResolveContext) => unknown;

const MISPLACED = '@deepseek-ai/dsh-host-directory-picker';
const FOUND_FROM = `file:///snapshot/node/node_modules/@deepseek-ai/dsh/node_modules/${MISPLACED}-browse/package.json`;

// The commands that agents run must not inherit this hook.
delete process.env.NODE_OPTIONS;

// dsh brings its own Node, which is newer than our types.
(module as unknown as { registerHooks(hooks: object): void }).registerHooks({
  resolve: (specifier: string, context: ResolveContext, next: Resolve) =>
    next(specifier, specifier === MISPLACED ? { ...context, parentURL: FOUND_FROM } : context),
});
