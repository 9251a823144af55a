/**
 * The demo's main Team. It has an overlap (2 and 4), a formatter that strays into another's scope (3),
 * a write out of scope (9) and an owner who stalls (8).
 */
import { FORMAT, FORMATTER_FILES, runTests, testedModule, testOf, type Story } from './story';

export const LIVE_STORY: Story = {
  title: 'Parcel lockers: first release',
  folder: 'parcel-lockers',
  prompt:
    'Couriers drop parcels into lockers, and people collect them with a code. Plan the first release, and split it among a team.',
  files: {
    ...FORMATTER_FILES,
    'src/routes/index.js': "export const routes = {\n\t'GET /': () => ({ status: 200 }),\n};\n",
    'package.json': '{ "name": "parcel-lockers", "type": "module" }\n',
    'src/config.js': 'export const config = { codeLength: 6, holdHours: 48 };\n',
  },
  teammates: {
    lockers: 'Lockers, parcels and their rules',
    api: 'HTTP routes',
    messaging: 'Pickup codes and notifications',
    docs: 'Guides and small fixes',
  },
  tasks: [
    {
      subject: 'Model lockers and parcel sizes',
      description: 'A locker is `S`, `M` or `L`. A parcel fits any locker of its own size or larger.',
      writeScopes: ['src/lockers', testOf('sizes')],
      plannedFor: 'lockers',
      work: testedModule(
        'src/lockers/sizes.js',
        "export const fits = (parcel, locker) => 'SML'.indexOf(parcel) <= 'SML'.indexOf(locker);",
        'sizes',
        "assert.ok(fits('S', 'M') && !fits('L', 'M'))",
      ),
    },
    {
      subject: 'Set up the HTTP router',
      description: 'Map a method and a path to a handler. Anything else is a 404.',
      writeScopes: ['src/routes', testOf('router')],
      plannedFor: 'api',
      work: testedModule(
        'src/routes/router.js',
        'export const route = (routes, key, body) => routes[key]?.(body) ?? { status: 404 };',
        'router',
        "assert.equal(route({}, 'GET /').status, 404)",
      ),
    },
    {
      subject: 'Generate pickup codes',
      description: 'Six digits, from a secure random source. Leading zeros count.',
      writeScopes: ['src/codes', testOf('codes')],
      plannedFor: 'messaging',
      work: [
        FORMAT,
        ...testedModule(
          'src/codes/generate.js',
          "import { randomInt } from 'node:crypto';\n\nexport const newCode = (value = randomInt(1e6)) => String(value);",
          'codes',
          "assert.equal(newCode(42), '000042')",
        ),
        {
          run: `sed -i.bak "s/String(value)/&.padStart(6, '0')/" src/codes/generate.js && rm src/codes/generate.js.bak`,
          why: 'Keep leading zeros',
        },
        runTests(testOf('codes')),
      ],
    },
    {
      subject: 'Add a health check',
      description: '`GET /health` answers 200, for the load balancer.',
      writeScopes: ['src/routes/health.js', testOf('health')],
      plannedFor: 'docs',
      work: testedModule(
        'src/routes/health.js',
        'export const health = () => ({ status: 200 });',
        'health',
        'assert.equal(health().status, 200)',
      ),
    },
    {
      subject: 'Pick the smallest free locker',
      description: 'Keep the large lockers for large parcels.',
      blockedBy: [1],
      writeScopes: ['src/lockers/assign.js', testOf('assign')],
      plannedFor: 'lockers',
      work: testedModule(
        'src/lockers/assign.js',
        "import { fits } from './sizes.js';\n\nexport const pick = (parcel, free) => [...'SML'].find((size) => free.includes(size) && fits(parcel, size));",
        'assign',
        "assert.equal(pick('S', ['L', 'M']), 'M')",
      ),
    },
    {
      subject: 'Draft the notification texts',
      description: 'One text for arrival. It must fit in a single SMS.',
      writeScopes: ['src/notify/texts.js', testOf('texts')],
      plannedFor: 'messaging',
      work: testedModule(
        'src/notify/texts.js',
        'export const arrived = (code) => `Your parcel has arrived. Pickup code: ${code}`;',
        'texts',
        "assert.ok(arrived('000042').length <= 160)",
      ),
    },
    {
      subject: 'Add the drop-off route',
      description:
        '`POST /parcels` takes a size, and answers with a locker and a code.\n\n- 201 when a locker is free\n- 409 when none fits',
      blockedBy: [2, 3, 5],
      writeScopes: ['src/routes/drop-off.js', testOf('drop-off')],
      plannedFor: 'api',
      work: testedModule(
        'src/routes/drop-off.js',
        "import { newCode } from '../codes/generate.js';\nimport { pick } from '../lockers/assign.js';\n\nexport function dropOff(size, free) {\n  const locker = pick(size, free);\n  return locker ? { status: 201, locker, code: newCode() } : { status: 409 };\n}",
        'drop-off',
        "assert.equal(dropOff('L', ['S']).status, 409)",
      ),
    },
    {
      subject: 'Send the pickup code by SMS',
      description:
        'Send the arrival text through the gateway when a parcel is dropped off.\n\nTake the gateway as an argument, so that tests send nothing.',
      blockedBy: [3, 6],
      writeScopes: ['src/notify', testOf('sms')],
      plannedFor: 'messaging',
      stallsWith: 'I am not sure which SMS gateway we use, so I will leave this for now.',
      work: testedModule(
        'src/notify/sms.js',
        "import { arrived } from './texts.js';\n\nexport const sendCode = (gateway, phone, code) => gateway(phone, arrived(code));",
        'sms',
        "assert.match(sendCode((_phone, text) => text, '555-0100', '000042'), /000042/)",
      ),
    },
    {
      subject: 'Expire parcels after 72 hours',
      description: 'A parcel that nobody collects in time goes back to the courier.',
      blockedBy: [1],
      writeScopes: ['src/parcels', testOf('expiry')],
      plannedFor: 'lockers',
      work: [
        { edit: 'src/config.js', from: 'holdHours: 48', to: 'holdHours: 72' },
        ...testedModule(
          'src/parcels/expiry.js',
          "import { config } from '../config.js';\n\nexport const isExpired = (hours) => hours >= config.holdHours;",
          'expiry',
          'assert.ok(isExpired(72) && !isExpired(71))',
        ),
      ],
    },
    {
      subject: 'Write the courier guide',
      description: 'One page: scan, choose a size, close the door.',
      writeScopes: ['docs'],
      plannedFor: 'docs',
      work: [
        {
          write: 'docs/couriers.md',
          content: '# Dropping off a parcel\n\n1. Scan the label.\n2. Choose its size.\n3. Close the door.\n',
        },
        { edit: 'docs/couriers.md', from: 'Close the door.', to: 'Close the door until it clicks.' },
      ],
    },
    {
      subject: 'Add the pickup route',
      description: '`POST /pickups` opens the locker whose code matches.',
      blockedBy: [7],
      writeScopes: ['src/routes/pickup.js', testOf('pickup')],
      plannedFor: 'api',
      work: testedModule(
        'src/routes/pickup.js',
        'export const pickup = (parcels, code) => ({ status: parcels.has(code) ? 200 : 404 });',
        'pickup',
        "assert.equal(pickup(new Set(['000042']), '000042').status, 200)",
      ),
    },
    {
      subject: '翻译取件通知 (zh-CN)',
      description: '把到件短信翻译成简体中文。Keep it within one SMS, which is 70 characters in Chinese.',
      blockedBy: [6],
      writeScopes: ['src/notify/zh-CN.js', testOf('zh-CN')],
      work: testedModule(
        'src/notify/zh-CN.js',
        'export const arrived = (code) => `您的包裹已到达，取件码：${code}`;',
        'zh-CN',
        "assert.ok(arrived('000042').length <= 70)",
      ),
    },
    {
      subject: 'Lock out after five wrong codes',
      description: 'Six digits are easy to guess without a limit on attempts.',
      blockedBy: [3],
      writeScopes: ['src/codes/lockout.js', testOf('lockout')],
      work: testedModule(
        'src/codes/lockout.js',
        'export const isLockedOut = (wrongCodes) => wrongCodes >= 5;',
        'lockout',
        'assert.ok(isLockedOut(5) && !isLockedOut(4))',
      ),
    },
    {
      subject: 'Remind people before expiry',
      description: 'Send one reminder, a day before the parcel goes back.',
      blockedBy: [8, 9],
      writeScopes: ['src/parcels/reminder.js', testOf('reminder')],
      plannedFor: 'lockers',
      work: testedModule(
        'src/parcels/reminder.js',
        "import { isExpired } from './expiry.js';\n\nexport const needsReminder = (hours) => !isExpired(hours) && isExpired(hours + 24);",
        'reminder',
        'assert.ok(needsReminder(50) && !needsReminder(10))',
      ),
    },
    {
      subject: 'Write the release notes',
      description: 'Run every test first, then say what is new for couriers and for customers.',
      blockedBy: [10, 11, 14],
      writeScopes: ['CHANGELOG.md'],
      plannedFor: 'docs',
      work: [
        runTests(''),
        {
          write: 'CHANGELOG.md',
          content: '# 1.0.0\n\nDrop-off, pickup by code, SMS notices and reminders.\n',
        },
      ],
    },
  ],
};
