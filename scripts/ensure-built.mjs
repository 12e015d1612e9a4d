// Lets `npm start` and `npm test` work alone on a fresh clone, and after a change to the source.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const installed = existsSync('node_modules/.package-lock.json');
// Installing builds too, through the `prepare` script.
execSync(installed ? 'npm run --silent build' : 'npm ci --include=dev', { stdio: 'inherit' });
