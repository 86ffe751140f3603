/**
 * Usage: node scripts/test.js [--all] [node] [e2e] [chromium] [firefox] [webkit]
 *
 * Runs the named suites and ends with the totals. `--all` adds the cells of each matrix that are otherwise
 * left out. With no name it runs the first three suites, or with `--all` every one. The package is built
 * and packed once for all of them. `TEST_JOBS` sets how many run side by side.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { findChrome } from './browsers.js';
import './install.js';

/** A job may start a browser and workers of its own, so more than this only slow each other down. */
const MAX_JOBS = 4;

const scratch = mkdtempSync(join(tmpdir(), 'knn-test-'));
const totals = { passed: 0, failed: 0 };
const failedJobs = [];

/** Prints the output in one piece at the end, so that jobs do not interleave. Resolves to whether it succeeded. */
async function run(name, command, args, env) {
  const start = Date.now();
  const child = spawn(command, args, {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
    shell: command === 'npm' && process.platform === 'win32',
  });
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (part) => output.push(part));
  const [status] = await once(child, 'close');
  console.log(
    `\n== ${name}, ${Math.round((Date.now() - start) / 1000)} s\n${Buffer.concat(output)}`,
  );
  return status === 0;
}

function record(name, { passed, failed }) {
  totals.passed += passed;
  totals.failed += failed;
  if (failed > 0) failedJobs.push(name);
}

/** A job that exits badly, or runs nothing, counts as a failure even if it reports none. */
async function runJob({ name, args, env, parse }) {
  const report = join(scratch, encodeURIComponent(name));
  const succeeded = await run(name, process.execPath, args(report), env?.(report));
  let counts = { passed: 0, failed: 0 };
  try {
    counts = parse(readFileSync(report, 'utf8'));
  } catch (error) {
    console.error(`${name} left no report: ${error.message}`);
  }
  const failed = Math.max(counts.failed, Number(!succeeded || counts.passed === 0));
  record(name, { ...counts, failed });
}

function browserJob(browser) {
  return {
    name: browser,
    args: () => ['node_modules/@web/test-runner/dist/bin.js'],
    env: (report) => ({ TEST_BROWSER: browser, TEST_COUNTS: report }),
    parse: JSON.parse,
  };
}

function nodeJob(file) {
  return {
    name: file,
    needsBuild: true,
    args: (report) => [
      '--test-reporter=spec',
      '--test-reporter-destination=stdout',
      '--test-reporter=tap',
      `--test-reporter-destination=${report}`,
      file,
    ],
    parse(tap) {
      const count = (kind) => Number(new RegExp(`^# ${kind} (\\d+)`, 'm').exec(tap)[1]);
      return { passed: count('pass'), failed: count('fail') + count('cancelled') };
    },
  };
}

/** Node's tests are named `x.test.js`, and those with a further suffix run in a browser. The largest come first. */
function nodeFiles(endToEnd) {
  return readdirSync('test', { recursive: true })
    .filter((name) => /(?<!\.(browser|cpu|gpu|guarded))\.test\.js$/.test(name))
    .filter((name) => name.startsWith('e2e') === endToEnd)
    .map((name) => join('test', name))
    .sort((a, b) => statSync(b).size - statSync(a).size);
}

/** The longest jobs come first, so that the short ones fill the end. */
const SUITES = {
  firefox: () => [browserJob('firefox')],
  chromium: () => [browserJob('chromium')],
  webkit: () => [browserJob('webkit')],
  e2e: () => nodeFiles(true).map(nodeJob),
  node: () => nodeFiles(false).map(nodeJob),
};

/** Packing runs `prepare`, which builds `dist`. The tests that install the package get this tarball. */
async function build(endToEnd) {
  const built =
    (await run('pack', 'npm', ['pack', '--silent', '--pack-destination', scratch])) &&
    (!endToEnd ||
      (await run('build', process.execPath, ['scripts/build.js', 'demo', 'extension'])));
  const tarball = readdirSync(scratch).find((name) => name.endsWith('.tgz'));
  if (built) process.env.TEST_TARBALL = join(scratch, tarball);
  else record('build', { passed: 0, failed: 1 });
  return built;
}

async function runSuites(names) {
  const unknown = names.find((name) => !(name in SUITES));
  if (unknown) {
    throw new Error(`There is no suite ${unknown}. Use ${Object.keys(SUITES).join(', ')}.`);
  }
  const has = (name) => names.includes(name);
  if (has('chromium') || has('e2e')) process.env.CHROME_PATH = await findChrome();
  const jobs = Object.entries(SUITES).flatMap(([name, jobsOf]) => (has(name) ? jobsOf() : []));
  // The browsers' suites run on the source, so they start beside the build.
  const built = jobs.some((job) => job.needsBuild) && build(has('e2e'));
  const lanes = Number(process.env.TEST_JOBS) || Math.min(MAX_JOBS, availableParallelism());
  await Promise.all(
    Array.from({ length: lanes }, async () => {
      while (jobs.length > 0) {
        const job = jobs.shift();
        if (!job.needsBuild || (await built)) await runJob(job);
      }
    }),
  );
}

try {
  const { values, positionals } = parseArgs({
    options: { all: { type: 'boolean' } },
    allowPositionals: true,
  });
  if (values.all) process.env.TEST_ALL = '1';
  const byDefault = values.all ? Object.keys(SUITES) : ['node', 'e2e', 'chromium'];
  await runSuites(positionals.length > 0 ? positionals : byDefault);
} finally {
  rmSync(scratch, { recursive: true });
}
if (failedJobs.length > 0) console.log(`Failures in: ${failedJobs.join(', ')}`);
console.log(`${totals.passed} passed, ${totals.failed} failed`);
process.exitCode = Number(totals.failed > 0);
