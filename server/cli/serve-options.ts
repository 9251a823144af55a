/** The flags for serving, which the demo takes too. */
import { InvalidArgumentError, type Command } from 'commander';
import * as z from 'zod';

export interface ServeOptions {
  port: number;
  host: string;
  allowHost?: string[];
  dataDir?: string;
  rotateTokens?: boolean;
  diffs: boolean;
  open: boolean;
}

const DEFAULT_PORT = 3081;
const portSchema = z.string().regex(/^\d+$/).transform(Number).pipe(z.number().max(65_535));

export function withAddressOptions(command: Command): Command {
  return command
    .option('--port <number>', 'the port to listen on; 0 picks a free one', parsePort, DEFAULT_PORT)
    .option('--host <address>', 'the address to listen on', parseHost, '127.0.0.1');
}

export function withServeOptions(command: Command): Command {
  return withAddressOptions(command)
    .option('--allow-host <name>', 'another host name to answer to; can be repeated', addHostName)
    .option(
      '--data-dir <folder>',
      'where tokens, settings and the journal are kept (default: <dsh home>/team-dashboard)',
    )
    .option('--rotate-tokens', 'make new links, and end the old ones')
    .option('--no-diffs', 'never show or export the content of files')
    .option('--no-open', 'do not open a browser');
}

function parsePort(text: string): number {
  const port = portSchema.safeParse(text).data;
  if (port === undefined) throw new InvalidArgumentError('A port is a whole number from 0 to 65535.');
  return port;
}

/** Node takes an empty address to mean every interface, which nobody should get by accident. */
function parseHost(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('Give an address, such as 127.0.0.1.');
  return text;
}

function addHostName(name: string, earlier: string[] = []): string[] {
  if (!/^[\w.-]+$/.test(name))
    throw new InvalidArgumentError('Give a host name alone, with no scheme or port.');
  return [...earlier, name];
}
