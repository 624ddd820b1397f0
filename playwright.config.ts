import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/find-chromium.mjs';

export default defineConfig({
  testDir: 'e2e',
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: 'list',
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    viewport: { width: 1500, height: 900 },
    colorScheme: 'dark',
    // Tests change and count what the host sends. The ones about working offline allow it.
    serviceWorkers: 'block',
    launchOptions: { executablePath: findChromium(), args: ['--disable-quic', '--disable-gpu'] },
  },
  projects: [
    {
      name: 'site',
      testMatch: '*.spec.ts',
      use: { holdsLuck: true, viewport: { width: 1280, height: 720 } },
    },
    { name: 'real-model', testMatch: 'real-model.ts' },
    { name: 'bench', testDir: 'bench', testMatch: /bench.[^/\\]+\.ts$/, timeout: 600_000 },
    { name: 'fixtures', testMatch: 'make-*fixtures.ts' },
  ],
});
