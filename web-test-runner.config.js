import { readdirSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { defaultReporter } from '@web/test-runner';
import { chromeLauncher } from '@web/test-runner-chrome';
import { createServer } from 'vite';
import {
  CHROME_FLAGS,
  findChrome,
  findFirefox,
  NO_ADAPTER_FLAGS,
  WEBGPU_FLAGS,
} from './scripts/browsers.js';
import { freePort, webkitLauncher } from './scripts/webkit-launcher.js';

const { TEST_BROWSER = 'chromium', TEST_COUNTS, TEST_FILES = '', TEST_TIMES } = process.env;

async function launcher(webgpu, guarded = false) {
  if (TEST_BROWSER === 'webkit') return webkitLauncher();
  const launchOptions =
    TEST_BROWSER === 'firefox'
      ? {
          browser: 'firefox',
          executablePath: findFirefox(),
          args: [],
          extraPrefsFirefox: {
            'dom.webgpu.enabled': webgpu,
            'gfx.webgpu.ignore-blocklist': webgpu,
            'privacy.resistFingerprinting': guarded,
          },
        }
      : {
          executablePath: await findChrome(),
          args: [...CHROME_FLAGS, ...(webgpu ? WEBGPU_FLAGS : NO_ADAPTER_FLAGS)],
        };
  return chromeLauncher({ launchOptions, concurrency: 1 });
}

/** Lets Vite serve the source and the tests, so that they can import TypeScript, WGSL and workers. */
function vitePlugin() {
  let vite;
  return {
    name: 'vite',
    async serverStart({ app }) {
      vite = await createServer({
        appType: 'custom',
        logLevel: 'error',
        envPrefix: 'TEST_ALL',
        cacheDir: `node_modules/.vite-test-${TEST_BROWSER}`,
        server: {
          middlewareMode: true,
          hmr: false,
          ws: false,
          watch: null,
          // Each page and worker loads hundreds of modules. A browser's profile lasts for one run, so none goes stale.
          headers: { 'Cache-Control': 'max-age=3600' },
        },
        optimizeDeps: { entries: ['test/**/*.{browser,cpu,gpu,guarded}.test.js'] },
      });
      app.middleware.unshift(async (context, next) => {
        if (!/^\/(src|test|shaders|data|node_modules|@)/.test(context.path)) return next();
        context.respond = false;
        context.res.statusCode = 200;
        vite.middlewares(context.req, context.res, () => context.res.writeHead(404).end());
      });
    },
    serverStop: () => vite.close(),
  };
}

/**
 * Prints each file's time, or with `TEST_TIMES` each test's, and writes the totals for `scripts/test.js`.
 * A file that fails to load counts as a failure.
 */
function countReporter() {
  const tests = (suite, path = '') =>
    suite
      ? [
          ...suite.tests.map((test) => ({ ...test, name: path + test.name })),
          ...suite.suites.flatMap((inner) => tests(inner, `${path}${inner.name}: `)),
        ]
      : [];
  const seconds = (list) =>
    `${(list.reduce((sum, { duration = 0 }) => sum + duration, 0) / 1000).toFixed(1).padStart(6)} s`;
  return {
    stop({ sessions }) {
      console.log();
      for (const { group, testFile, testResults } of sessions) {
        const own = tests(testResults);
        console.log(
          `${seconds(own)}  ${relative('.', testFile)} (${group.name}, ${own.length} tests)`,
        );
        for (const test of TEST_TIMES ? own : []) console.log(`${seconds([test])}    ${test.name}`);
      }
      const all = sessions.flatMap((session) => tests(session.testResults));
      const broken = sessions.filter((session) => session.errors.length > 0).length;
      const passed = all.filter((test) => test.passed).length;
      if (TEST_COUNTS) {
        writeFileSync(
          TEST_COUNTS,
          JSON.stringify({ passed, failed: all.length - passed + broken }),
        );
      }
    },
  };
}

/** The test files with one of these suffixes. `TEST_FILES` keeps those of the names that it lists, with commas between. */
function filesOf(...kinds) {
  return readdirSync('test', { recursive: true })
    .filter((path) => {
      const [, name, kind] = /([^./\\]+)(?:\.[\d.]+)?\.(\w+)\.test\.js$/.exec(path) ?? [];
      return kinds.includes(kind) && (!TEST_FILES || TEST_FILES.split(',').includes(name));
    })
    .map((path) => `test/${path.replaceAll('\\', '/')}`);
}

/**
 * A `gpu` test runs with an adapter, and a `cpu` test with none. A `browser` test has one in Chromium and
 * none in the other engines. WebKitGTK has no WebGPU. A `guarded` test runs in a Firefox that resists fingerprinting.
 */
const [withAdapter, without] = {
  chromium: [['gpu', 'browser'], ['cpu']],
  firefox: [['gpu'], ['cpu', 'browser']],
  webkit: [[], ['cpu', 'browser']],
}[TEST_BROWSER];

const groups = [
  { name: 'webgpu', files: filesOf(...withAdapter), webgpu: true },
  { name: 'no-adapter', files: filesOf(...without), webgpu: false },
  { name: 'guarded', files: TEST_BROWSER === 'firefox' ? filesOf('guarded') : [], webgpu: false },
].filter(({ files }) => files.length > 0);

export default {
  // For "localhost" and "127.0.0.1" the server listens on every interface. This spelling is bound as given.
  hostname: 'LOCALHOST',
  // Several browsers' runners may start at once.
  port: await freePort(),
  concurrentBrowsers: 1,
  testsFinishTimeout: 900_000,
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
  testFramework: { config: { timeout: 240_000 } },
  filterBrowserLogs: ({ args }) => !/Lit is in dev mode|\[vite\]/.test(String(args[0])),
  plugins: [vitePlugin()],
  reporters: [defaultReporter({ reportTestProgress: false }), countReporter()],
  browsers: [await launcher(true)],
  groups: await Promise.all(
    groups.map(async ({ name, files, webgpu }) => ({
      name,
      files,
      browsers: [await launcher(webgpu, name === 'guarded')],
    })),
  ),
};
