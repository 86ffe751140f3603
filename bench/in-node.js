/** Runs one measurement in a fresh Node process. Usage: in-node.js MODULE EXPORT SET DIST, with JSON as its input and output. */
import { readFileSync } from 'node:fs';
import { read } from './datasets.js';
import { importEntry } from './entries.js';

const [module, task, name, dist] = process.argv.slice(2);
const library = await importEntry('knn-classifier/core', dist);
const measure = (await import(`./page/${module}.js`))[task];
const input = JSON.parse(readFileSync(process.stdin.fd, 'utf8'));
console.log(JSON.stringify(await measure(library, await read(name), input)));
