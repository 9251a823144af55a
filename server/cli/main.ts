/** The `dsh-team-dashboard` command. */
import { Command, CommanderError } from 'commander';
import { UsageError } from '@/lib/errors';
import { version } from '@/package.json';
import { connect, disconnect } from './connect';
import { serve } from './serve';
import { withServeOptions } from './serve-options';
import { status } from './status';
import { printable } from './terminal';

const EXIT_UNUSABLE_INPUT = 2;
const PATHS = 'dsh homes, sessions folders, session logs or exported ZIPs (default: your dsh home)';

const program = new Command('dsh-team-dashboard')
  .description('A live board for DeepSeek Harness (dsh) Agent Teams.')
  .version(version)
  .enablePositionalOptions()
  .showHelpAfterError('Run with --help to see the commands and their options.')
  .exitOverride();

withServeOptions(program).argument('[path...]', PATHS).action(serve);

program
  .command('status')
  .description('print the boards')
  .argument('[path...]', PATHS)
  .option('--json', 'print JSON')
  .option('--data-dir <folder>', 'where the thresholds and snoozes are kept')
  .action(status);

program
  .command('connect')
  .description('install the bridge in a dsh profile, so that the Lead can act')
  .option('--profile <name>', 'the dsh profile', 'web')
  .action(connect);

program
  .command('disconnect')
  .description('remove the bridge from a dsh profile')
  .option('--profile <name>', 'the dsh profile', 'web')
  .action(disconnect);

// `status | head` closes the pipe early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit(0);
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : EXIT_UNUSABLE_INPUT);
  if (!(error instanceof UsageError)) throw error;
  console.error(error.message.split('\n').map(printable).join('\n'));
  process.exit(EXIT_UNUSABLE_INPUT);
}
