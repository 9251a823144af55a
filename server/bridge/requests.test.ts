import { expect, test } from 'vitest';
import { exactRequest, maskedRequest } from './requests';

const approval = (tool, args) => ({
  id: 'r',
  agentId: 'lead',
  kind: 'approval',
  tool,
  arguments: JSON.stringify(args),
});

test.each([
  ['bash', { command: 'echo MARKER > .env' }],
  ['bash', { command: 'cat > a.js <<EOF\nMARKER\nEOF' }],
  ['bash', { command: 'curl -u admin:MARKER1 https://a.test' }],
  ['write', { file_path: 'a.js', content: 'MARKER' }],
])('the Lead sees all of what %s asks to do, and the board does not: %j', (tool, args) => {
  expect(JSON.stringify(exactRequest(approval(tool, args)))).toContain('MARKER');
  expect(maskedRequest(approval(tool, args)).command).toEqual(expect.not.stringContaining('MARKER'));
  expect(maskedRequest(approval(tool, args)).command).toMatch(/\.env|a\.js|curl/);
});
