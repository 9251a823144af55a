import openInBrowser from 'open';
import { OPENER_PARAM } from '@/lib/credentials';

/** For a person at a terminal: opens the dashboard as the Lead, or over SSH says how to reach it. */
export async function showDashboard(
  origin: string,
  createCode: () => string | Promise<string>,
): Promise<void> {
  if (!process.stdout.isTTY) return;
  if (process.env.SSH_CONNECTION) {
    const { hostname, port } = new URL(origin);
    console.error(
      `Over SSH, forward the port to open these links: ssh -L ${port}:${hostname}:${port} <this host>`,
    );
    return;
  }
  const link = `${origin}/?${OPENER_PARAM}=${await createCode()}`;
  // With no browser to open, the printed links are all that is needed.
  const opener = await openInBrowser(link).catch(() => undefined);
  opener?.on('error', () => undefined);
}
