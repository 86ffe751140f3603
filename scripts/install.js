/** Installs the lockfile's packages, unless they are already there. It must run with none, so it imports only Node's own. */
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

function readPackages(lockfile) {
  return existsSync(lockfile) ? JSON.parse(readFileSync(lockfile, 'utf8')).packages : {};
}

// npm writes this record at the end of every install.
const installed = readPackages('node_modules/.package-lock.json');

// The entry with no path is the project itself. An optional package may be for another platform.
const isCurrent = Object.entries(readPackages('package-lock.json')).every(
  ([path, { version, optional }]) =>
    path === '' || (path in installed ? installed[path].version === version : optional),
);

if (!isCurrent) {
  console.log('Installing the packages of package-lock.json.');
  // `prepare` would build the package, which the demo does not need and the tests do themselves.
  execSync('npm ci --ignore-scripts --include=dev', { stdio: 'inherit' });
}
