import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    include: ['{components,lib,plugin,server}/**/*.test.ts'],
    // The default leaves one core idle, which on two is half of them.
    maxWorkers: '100%',
    testTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 10 }, requireAssertions: true },
  },
});
