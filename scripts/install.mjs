// Installs the locked dependencies when they are missing or the lock file has changed.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Tapebench needs Node 20.19 or later; this is ${process.version}.`);
  process.exit(1);
}

const stamp = 'node_modules/.tapebench-lock';
const wanted = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');
if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== wanted) {
  execSync('npm ci --include=dev', { stdio: 'inherit' });
  writeFileSync(stamp, wanted);
}
