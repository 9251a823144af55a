/** Sets up a throwaway dsh home for one of the harnesses. */
import { cp, mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { installDsh, RELEASES, TEAM_BUNDLE, type Release } from './install-dsh';

/** `tree` and `unknown` are dsh 0.2.1 with a stand-in Team service. The other two are unmodified releases. */
export type Harness = '0.2.1' | '0.1.5' | 'tree' | 'unknown';

export interface Launch {
  executable: string;
  env: Record<string, string>;
  /** Rows for `--patch`, so that the profile's own patch file is left to `connect`. */
  patch: (socketPort: number) => object[];
}

const OFFLINE_ROWS = [
  'llm-deepseek',
  'llm-deepseek-account',
  'session-telemetry-otel',
  'session-title-llm',
  'office-to-pdf',
];

export function releaseOf(harness: Harness): Release {
  return harness === '0.1.5' ? RELEASES.mailbox : RELEASES.current;
}

export async function prepareHome(home: string, harness: Harness): Promise<Launch> {
  const { executable, profileTemplate } = await installDsh(releaseOf(harness));
  const profile = join(home, 'profiles', 'web');
  const standIn = harness === 'tree' || harness === 'unknown';
  if (profileTemplate) await cp(profileTemplate, profile, { recursive: true, verbatimSymlinks: true });
  else await writeManifest(profile, standIn ? [] : [TEAM_BUNDLE]);

  // A plugin can import dsh's packages only from inside the profile.
  const rig = await bundle('rig', join(profile, 'rig.mjs'));
  const rows: object[] = OFFLINE_ROWS.map((id) => ({ id, disabled: true }));
  const env: Record<string, string> = {};
  if (standIn) {
    const name = await bundle('tree-team-service', join(profile, 'tree-team-service.mjs'));
    rows.push(
      { id: 'subagent', config: { maxDepth: 3 } },
      { insert: [{ id: 'stand-in', name, config: { unknownKind: harness === 'unknown' } }] },
    );
  }
  if (harness === '0.1.5') rows.push(await presetRow(profile));
  else
    env.NODE_OPTIONS = `--require ${JSON.stringify(await bundle('resolve-hook', join(profile, 'resolve-hook.cjs')))}`;
  return {
    executable,
    env,
    patch: (socketPort) => [...rows, { insert: [{ id: 'rig', name: rig, config: { socketPort } }] }],
  };
}

async function writeManifest(profile: string, extraBundles: string[]): Promise<void> {
  const bundles = ['@deepseek-ai/dsh-base', '@deepseek-ai/dsh-web-app', ...extraBundles];
  await mkdir(profile, { recursive: true });
  await writeFile(
    join(profile, 'package.json'),
    JSON.stringify({ name: 'dsh-profile-web', private: true, dsh: { profile: { bundles } } }),
  );
}

/** The 0.1.5 executable cannot list its own presets, so it is given one of ours, with a shell beside the Team's tools. */
async function presetRow(profile: string): Promise<object> {
  const path = join(profile, 'presets');
  await mkdir(join(path, 'scripted'), { recursive: true });
  const tools = ['bash', 'jobs'].map((id) => ({ id: `tool-${id}`, name: `@deepseek-ai/dsh-tool-${id}` }));
  await writeFile(join(path, 'scripted', 'agent.cordis.yml'), JSON.stringify(tools));
  return {
    id: 'agent-presets',
    config: { default: 'scripted', includeShippedRoot: false, roots: [{ path, trust: 'system' }] },
  };
}

async function bundle(name: string, outfile: string): Promise<string> {
  const format = outfile.endsWith('.cjs') ? 'cjs' : 'esm';
  const entryPoints = [resolve('rig/in-dsh', `${name}.ts`)];
  await build({ entryPoints, outfile, format, bundle: true, platform: 'node', external: ['@deepseek-ai/*'] });
  return outfile;
}
