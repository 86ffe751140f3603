/** Loads the built package in Node as a user would, through the `exports` of its package.json. */
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

/** This build. */
export const DIST = fileURLToPath(new URL('../dist', import.meta.url));

/** This folder is a package of its own, so `name` is resolved from the one that holds `dist`. */
export function importEntry(name, dist = DIST) {
  const file = createRequire(resolve(dist, '../package.json')).resolve(name);
  return import(pathToFileURL(file));
}
