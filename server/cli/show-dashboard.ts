import openInBrowser from 'open';

/** For a person at a terminal: opens the link, or over SSH says how to reach it. */
export async function showDashboard(link: string): Promise<void> {
  if (!process.stdout.isTTY) return;
  if (process.env.SSH_CONNECTION) {
    const { hostname, port } = new URL(link);
    console.error(
      `Over SSH, forward the port to open these links: ssh -L ${port}:${hostname}:${port} <this host>`,
    );
    return;
  }
  // With no browser to open, the printed links are all that is needed.
  const opener = await openInBrowser(link).catch(() => undefined);
  opener?.on('error', () => undefined);
}
