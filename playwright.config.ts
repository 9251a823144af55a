import { defineConfig } from '@playwright/test';
import { findTestBrowser } from './rig/chromium';

const OFFLINE_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
];

// The tests read the CLI's English, whatever the developer's own language is.
Object.assign(process.env, { LC_ALL: '', LC_MESSAGES: 'C' });

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  // Each worker runs a dsh, a dashboard and a browser.
  workers: 2,
  forbidOnly: true,
  // Generous, because tests wait on conditions and none of them measures speed.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  use: {
    viewport: { width: 720, height: 900 },
    launchOptions: { executablePath: findTestBrowser(), args: OFFLINE_FLAGS },
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
  },
});
