import { name } from '@/package.json';

/** What to type to run the dashboard. In a checkout, its command is not on the PATH. */
export function ownCommand(): string {
  const { npm_lifecycle_event: script, npm_package_name: project } = process.env;
  return script === 'start' && project === name ? 'npm start --' : name;
}
