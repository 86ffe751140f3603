/** Runs one measurement in a fresh Node process. Usage: in-node.js MODULE EXPORT SET, with JSON as its input and output. */
import { readFileSync } from 'node:fs';
import * as library from '../dist/lib/core.js';
import { read } from './datasets.js';

const [module, task, name] = process.argv.slice(2);
const measure = (await import(`./page/${module}.js`))[task];
const input = JSON.parse(readFileSync(process.stdin.fd, 'utf8'));
console.log(JSON.stringify(await measure(library, await read(name), input)));
