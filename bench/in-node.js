/** Runs one measurement in a fresh Node process, and prints it as JSON. Usage: in-node.js MODULE EXPORT SET INPUT_JSON */
import * as library from '../dist/lib/core.js';
import { read } from './datasets.js';

const [module, task, name, input] = process.argv.slice(2);
const measure = (await import(`./page/${module}.js`))[task];
console.log(JSON.stringify(await measure(library, await read(name), JSON.parse(input))));
