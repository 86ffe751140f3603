/** Usage: npm run bench [-- suite ...]. It prints Markdown. */
import { availableParallelism, cpus } from 'node:os';
import { inPage } from './harness.js';
import { reportKernels } from './python.js';
import { accuracy } from './suites/accuracy.js';
import { auto } from './suites/auto.js';
import { baseline } from './suites/baseline.js';
import { calls } from './suites/calls.js';
import { cpu } from './suites/cpu.js';
import { extremes } from './suites/extremes.js';
import { features } from './suites/features.js';
import { formats } from './suites/formats.js';
import { gpu } from './suites/gpu.js';
import { growth } from './suites/growth.js';
import { overhead } from './suites/overhead.js';
import { pictures } from './suites/pictures.js';
import { pretrained } from './suites/pretrained.js';
import { search } from './suites/search.js';
import { sharing } from './suites/sharing.js';
import { tables } from './suites/tables.js';
import { trust } from './suites/trust.js';
import { wide } from './suites/wide.js';

const SUITES = {
  wide,
  calls,
  cpu,
  gpu,
  sharing,
  search,
  accuracy,
  trust,
  pictures,
  pretrained,
  features,
  growth,
  extremes,
  tables,
  formats,
  auto,
  overhead,
  baseline,
};
const names =
  process.argv.length > 2
    ? process.argv.slice(2)
    : Object.keys(SUITES).filter((name) => !['overhead', 'baseline'].includes(name));

const unknown = names.find((name) => !(name in SUITES));
if (unknown) {
  throw new Error(
    `There is no suite "${unknown}"; expected some of ${Object.keys(SUITES).join(', ')}.`,
  );
}

console.log(
  `Chromium ${await inPage('ours', (_, { version }) => version)} on ${availableParallelism()} cores of ${cpus()[0].model}.`,
);
for (const name of names) await SUITES[name]();
reportKernels();
