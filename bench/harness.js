/** Runs measurements in fresh Chromium pages and Node processes, one at a time. */
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { build } from 'vite';
import { launchChrome, NO_ADAPTER_FLAGS, WEBGPU_FLAGS } from '../scripts/browsers.js';
import { serve } from '../scripts/static-server.js';
import { prepare, ROOT } from './datasets.js';
import { DIST } from './entries.js';
import { median } from './page/measure.js';

const ISOLATED = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};

/** Each round runs us and then every peer, so that a slow spell of the machine falls on both sides. */
export const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5);

/** Whether a workload with this description is among those that BENCH_ONLY asks for. */
export const selected = (description) => new RegExp(process.env.BENCH_ONLY ?? '').test(description);

const bundled = new Set();

/** These load `dist/` as it is, on an ordinary page. The others need bundling. */
const OURS = [
  'ours',
  'cold',
  'methods',
  'accuracy',
  'extremes',
  'search',
  'sharing',
  'tables',
  'pictures',
  'pretrained',
];

async function scriptFor(module) {
  if (OURS.includes(module)) return `/bench/page/${module}.js`;
  if (!bundled.has(module)) {
    const lib = { entry: { [module]: `bench/page/${module}.js` }, formats: ['es'] };
    const define = { 'process.env.NODE_ENV': '"production"' };
    await build({
      root: ROOT,
      logLevel: 'error',
      define,
      build: { outDir: `build/bench-${module}`, minify: false, lib },
    });
    bundled.add(module);
  }
  return `/build/bench-${module}/${module}.js`;
}

/** Resident memory of the page's process, which includes its workers. Linux only. */
async function memoryProbe(browser) {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const folders = processInfo
    .filter(({ type }) => type === 'renderer')
    .map(({ id }) => `/proc/${id}`)
    .filter(existsSync);
  const read = (field) =>
    folders
      .filter(existsSync)
      .reduce(
        (sum, folder) =>
          sum +
          1024 *
            new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`${folder}/status`, 'utf8'))[1],
        0,
      ) || NaN;
  return {
    now: () => read('VmRSS'),
    peak: () => read('VmHWM'),
    resetPeak: () => folders.forEach((folder) => writeFileSync(`${folder}/clear_refs`, '5')),
  };
}

/** The [URL path, file] of everything in a build. */
export function filesOf(dist) {
  return readdirSync(dist, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .map((file) => [`/dist/${relative(dist, file).replaceAll(sep, '/')}`, file]);
}

/** Calls `use` with a function that runs the exports of `page/<module>.js` in one fresh page. `dist` is the build to run, if not this one. */
export async function inPage(module, use, { webgpu = false, dist, flags = [] } = {}) {
  const script = await scriptFor(module);
  const server = await serve(ROOT, OURS.includes(module) ? {} : ISOLATED);
  server.routes.set('/page.html', { body: '<!doctype html><body>' });
  for (const [url, file] of dist ? filesOf(dist) : []) {
    server.routes.set(url, () => ({ body: readFileSync(file) }));
  }
  const browser = await launchChrome([
    ...(webgpu ? [...WEBGPU_FLAGS, '--disable-gpu-watchdog'] : NO_ADAPTER_FLAGS),
    '--js-flags=--expose-gc',
    ...flags,
  ]);
  try {
    const page = await browser.newPage();
    await page.goto(`${server.origin}/page.html`);
    const call = (name, input = {}) => {
      if (input.name) prepare(input.name);
      return page.evaluate(
        async ([url, task, argument]) => (await import(url))[task](argument),
        [script, name, input],
      );
    };
    return await use(call, {
      memory: await memoryProbe(browser),
      page,
      version: browser.version(),
    });
  } finally {
    await browser.close();
    server.close();
  }
}

/** Runs an export of `page/<module>.js` on the library, a set and `input`, in a fresh browser. */
export async function inBrowser(module, task, name, input, dist) {
  const script = await scriptFor(module);
  return inPage(
    'ours',
    (call) => call('hold', { name }).then(() => call('portable', { script, task, input })),
    { dist },
  );
}

/** The same in a fresh Node process. */
export function inNode(module, task, name, input, dist = DIST) {
  prepare(name);
  const script = [join(ROOT, 'bench/in-node.js'), module, task, name, dist];
  return JSON.parse(execFileSync(process.execPath, script, { input: JSON.stringify(input) }));
}

export function peer(name, input, options) {
  return inPage('peers', (call) => call(name, input), options);
}

/** One of our measurements on held data: medians over fresh browsers, but the worst stall and memory. */
export async function ours(source, name, input, repeats = 3) {
  const runs = [];
  for (let i = 0; i < repeats; i++) {
    await inPage('ours', async (call, { memory }) => {
      const inputBytes = await call('hold', source);
      memory.resetPeak();
      const before = memory.now();
      const outcome = await call(name, input);
      runs.push({ ...outcome, inputBytes, memory: memory.peak() - before });
    });
  }
  const combine = (key, values) =>
    key === 'stall' || key === 'memory' ? Math.max(...values) : median(values);
  return Object.fromEntries(
    Object.keys(runs[0]).map((key) => [
      key,
      combine(
        key,
        runs.map((run) => run[key]),
      ),
    ]),
  );
}
