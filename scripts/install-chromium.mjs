// With no Chromium on PATH, installs Playwright's build, or failing that the system's package.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { findChromium } from './find-chromium.mjs';

if (!findChromium() && !existsSync(chromium.executablePath())) {
  try {
    execSync('npx playwright install chromium', { stdio: 'inherit' });
  } catch {
    if (process.getuid?.() !== 0 || !existsSync('/usr/bin/apt-get')) {
      console.error('Could not download Chromium. Install it, put it on PATH and run this again.');
      process.exit(1);
    }
    execSync('apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium-headless-shell', {
      stdio: 'inherit',
    });
  }
}
