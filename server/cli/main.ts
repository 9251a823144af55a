/** The `dsh-team-dashboard` command. */
import { Command, CommanderError } from 'commander';
import { BUNDLE_EXTENSION } from '@/lib/bundle';
import { UsageError } from '@/lib/errors';
import { version } from '@/package.json';
import { printable } from '@/server/printable';
import { audit, withAuditOptions } from './audit';
import { bundle, importBundle } from './bundle';
import { connect, disconnect, parseMegabytes } from './connect';
import { doctor } from './doctor';
import { EXIT_UNUSABLE_INPUT } from './exit-codes';
import { chooseLanguageFor } from './language';
import { refuseMistypedCommand } from './mistyped-command';
import { parseDays, prune } from './prune';
import { serve } from './serve';
import { withAddressOptions, withServeOptions, type ServeOptions } from './serve-options';
import { status } from './status';

const PATHS =
  'dsh homes, sessions folders, session logs, exported ZIPs or review bundles (default: your dsh home)';

const MORE_HELP = `
Examples:
  dsh-team-dashboard connect      once: put the bridge into dsh
  dsh-team-dashboard              serve the Teams in your dsh home
  dsh-team-dashboard export.zip   serve logs that someone sent you
  dsh-team-dashboard doctor       find out why something does not work

Your dsh home is $DSH_HOME, or else ~/.dsh.
Exit codes: 0 fine, 1 findings or a failed check, 2 unusable input or arguments.`;

const program = new Command('dsh-team-dashboard')
  .description(
    'A live board for DeepSeek Harness (dsh) Agent Teams.\nWith no command, it serves the dashboard and prints its links.',
  )
  .usage('[options] [path...]\n       dsh-team-dashboard <command> [options]')
  .version(version)
  .helpCommand(true)
  .addHelpText('after', MORE_HELP)
  .enablePositionalOptions()
  .showHelpAfterError('Run with --help to see the commands and their options.')
  .hook('preAction', (_program, command) => chooseLanguageFor(command))
  .exitOverride();

withServeOptions(program)
  .argument('[path...]', PATHS)
  // Such as `--data-dir DIR status`, where the option would otherwise be dropped without a word.
  .hook('preSubcommand', (_program, command) => {
    for (const [key, value] of Object.entries(program.opts()))
      if (program.getOptionValueSource(key) === 'cli') command.setOptionValueWithSource(key, value, 'cli');
  })
  .action((paths: string[], options: ServeOptions) => {
    refuseMistypedCommand(paths[0], [...program.commands.map((command) => command.name()), 'help']);
    return serve(paths, options);
  });

program
  .command('status')
  .description('print the boards')
  .argument('[path...]', PATHS)
  .option('--json', 'print JSON')
  .option('--data-dir <folder>', 'where the thresholds and snoozes are kept')
  .action(status);

withAuditOptions(program.command('audit'))
  .description('print who did what, and the findings')
  .argument('[path...]', PATHS)
  .action(audit);

program
  .command('bundle')
  .description('write one file with all that a reviewer needs of a Team, and its verdicts')
  .argument('[path...]', PATHS)
  .requiredOption('--output <file>', `the file to write, such as team.${BUNDLE_EXTENSION}`)
  .option('--team <id>', 'the Team whose Lead has this Session id')
  .option('--data-dir <folder>', 'where the journal and the verdicts are kept')
  .action(bundle);

program
  .command('import')
  .description('take in the verdicts, comments and waivers of a review bundle')
  .argument('<file>', 'the bundle that a reviewer sent back')
  .option('--data-dir <folder>', 'where the verdicts are kept')
  .action(importBundle);

program
  .command('connect')
  .description('install the bridge in a dsh profile, so that the Lead can act and changes are recorded')
  .option('--profile <name>', 'the dsh profile', 'web')
  .option('--no-record', 'do not record what Teams change in their workspaces')
  .option('--no-panel', 'do not show the board inside dsh Web')
  .option('--record-limit <megabytes>', 'the size of all recordings at which recording stops', parseMegabytes)
  .action(connect);

program
  .command('disconnect')
  .description('remove the bridge from a dsh profile')
  .option('--profile <name>', 'the dsh profile', 'web')
  .action(disconnect);

program
  .command('prune')
  .description('list the recordings of changes, or remove some')
  .option('--team <id>', 'remove the recording of the Team whose Lead has this Session id')
  .option('--older-than <days>', 'remove those to which nothing has been added for this long', parseDays)
  .option('--dry-run', 'only say what would be removed')
  .action(prune);

withAddressOptions(program.command('doctor'))
  .description('check the set-up, and give the fix for each failure')
  .option('--profile <name>', 'the dsh profile', 'web')
  .option('--data-dir <folder>', 'where tokens, settings and the journal are kept')
  .option('--json', 'print JSON')
  .action(doctor);

// `status | head` closes the pipe early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : EXIT_UNUSABLE_INPUT);
  if (!(error instanceof UsageError)) throw error;
  console.error(error.message.split('\n').map(printable).join('\n'));
  process.exit(EXIT_UNUSABLE_INPUT);
}
