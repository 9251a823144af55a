import { expect, test } from 'vitest';
import { checkBridge } from './check-bridge';

const presence = (service) => ({ type: 'presence', service, agents: [] });
const aBridge = (fields) => ({ protocol: 1, pid: 7, build: 'own', presence: presence('roster'), ...fields });
const off = (dshVersion) => [aBridge({ dshVersion, presence: presence('none') })];

function complaints(facts) {
  const sound = {
    profile: 'web',
    ownBuild: 'own',
    copy: { build: 'own' },
    packages: [],
    running: [aBridge()],
  };
  return checkBridge({ ...sound, ...facts })
    .filter((check) => 'fix' in check)
    .map(({ status, message, fix }) => `${status}: ${message} → ${fix}`);
}

test('a sound set-up has no complaint, whichever kind of Team service it has', () => {
  expect(complaints({})).toEqual([]);
  expect(complaints({ running: [aBridge(), aBridge({ pid: 8, presence: presence('tree') })] })).toEqual([]);
});

test.each([
  [
    { plugin: { build: 'old' }, copy: undefined },
    /^failed: .*`dsh plugin` is not the one.* remove dsh-team-dashboard/,
  ],
  [{ running: [aBridge({ build: 'other' })] }, /^warning: .*another version.*restart dsh/],
  [
    { running: [aBridge({ protocol: 2, presence: undefined })] },
    /^failed: .*protocol 2.*→ Update the dashboard/,
  ],
  [{ running: [aBridge({ presence: undefined })] }, /^failed: .*does not answer.*→ Restart dsh/],
  [
    { running: [aBridge({ build: undefined, presence: undefined })] },
    /^failed: .*outdated bridge.*→ Run .*connect/,
  ],
  [{ profile: 'ci', running: [aBridge({ profile: 'web' })] }, /^failed: No running dsh.*`dsh --profile ci`/],
  [{ running: [aBridge({ presence: presence('unknown') })] }, /^failed: .*does not know.*→ Update/],
  [{ running: off('0.2.0') }, /→ Run `dsh plugin --profile web add \S+agent-team-profile@0\.2\.0`/],
  [{ running: off('0.2.1-rc.2') }, /→ In dsh Web, open Plugins/],
  [{ running: off('0.10.0') }, /→ In dsh Web, open Plugins/],
  [
    { running: off('0.2.1'), packages: ['other', '@deepseek-ai/dsh-experimental-agent-team-profile'] },
    /hide the built-in ones.*remove @deepseek-ai\/dsh-experimental-agent-team-profile`/,
  ],
])('%j gets its fix', (facts, expected) => {
  expect(complaints(facts)).toEqual([expect.stringMatching(expected)]);
});
