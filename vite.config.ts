import { defineConfig, mergeConfig, type Plugin, type UserConfig } from 'vite';
import { compactTemplates } from './scripts/templates-plugin.ts';
import { kernels } from './scripts/kernels-plugin.ts';

/** The worker has the searcher's code, which can start workers. It never asks for any, and must not contain itself. */
const noNestedWorkers: Plugin = {
  name: 'no-nested-workers',
  enforce: 'pre',
  resolveId: (id) => (id.endsWith('?worker&url') ? '\0no-worker' : undefined),
  load: (id) => (id === '\0no-worker' ? "export default '';" : undefined),
};

const common: UserConfig = {
  base: './',
  publicDir: false,
  build: { outDir: 'build/demo', target: 'es2022', license: { fileName: 'licenses.md' } },
  plugins: [kernels()],
  // One self-contained file, so that a bundler can copy it as an asset.
  worker: {
    format: 'es',
    plugins: () => [kernels(), noNestedWorkers],
    rolldownOptions: { output: { codeSplitting: false, entryFileNames: 'knn-worker.js' } },
  },
  server: { host: '127.0.0.1' },
  optimizeDeps: {
    entries: ['index.html'],
    include: [
      '@lit/task',
      'papaparse',
      'crc-32',
      'comlink',
      'idb',
      'd3-array',
      'fflate',
      'fzstd',
      'hyparquet',
      'npyjs',
      'hucre/xlsx',
      'numfmt',
      '@exodus/bytes/encoding-browser.js',
    ],
  },
};

/** As CommonJS it needs the bundler's helpers, which would be one more file to wait for before anything runs. */
const crcAsModule: Plugin = {
  name: 'crc-as-module',
  transform: {
    filter: { id: /crc-32\/crc32\.js$/ },
    handler: (code) => `const exports = {};\n${code}\nexport default exports;`,
  },
};

/** What a middling job needs of WebAssembly comes in one file, as three round trips would take as long as the job. */
const COMMON_KERNELS = {
  name: 'simd-tree',
  test: /backends[\\/](frame|self-test|wasm[\\/]modules|kdtree[\\/]simd-tree)|virtual:kernels($|\/wasm-kdtree-2)/,
};

const builds: Record<string, UserConfig> = {
  // For a plain script tag: everything bundled, with what is seldom needed in chunks beside it.
  browser: {
    plugins: [compactTemplates(), crcAsModule],
    build: {
      outDir: 'dist',
      lib: { entry: { 'knn-classifier': 'src/index.ts' }, formats: ['es'] },
      rolldownOptions: {
        preserveEntrySignatures: 'allow-extension',
        output: {
          chunkFileNames: 'knn-[name]-[hash].js',
          minify: true,
          // Code that is always fetched together compresses better as one file.
          codeSplitting: {
            includeDependenciesRecursively: false,
            groups: [{ name: 'main', tags: ['$initial'], priority: 1 }, COMMON_KERNELS],
          },
          comments: { annotation: false },
        },
      },
    },
  },
  // For bundlers and Node. They resolve only Lit and the optional peers: some of the others are CommonJS or need `exports`, which not all take.
  library: {
    build: {
      outDir: 'dist/lib',
      minify: false,
      lib: {
        entry: {
          index: 'src/index.ts',
          core: 'src/core.ts',
          'html-table': 'src/html-table.ts',
          react: 'src/react.ts',
          transformers: 'src/transformers.ts',
        },
        formats: ['es'],
      },
      rolldownOptions: {
        external: /^(lit|react|@huggingface\/transformers|@lit\/reactive-element)($|\/)/,
        output: {
          chunkFileNames: '[name]-[hash].js',
          // `@lit/task` is bundled, and must share the page's copy of Lit.
          paths: { '@lit/reactive-element': 'lit' },
          // A service worker may not call `import()`, so the estimators' own code comes whole.
          codeSplitting: {
            groups: [
              { name: 'api', test: /src[\\/](api|format|learn|dataset)[\\/](?!.*fold-workers)/ },
            ],
          },
        },
      },
    },
  },
  extension: {
    root: 'src/extension',
    publicDir: 'public',
    build: {
      outDir: '../../build/extension',
      emptyOutDir: true,
      modulePreload: false,
      rolldownOptions: {
        input: ['src/extension/panel.html', 'src/extension/background.ts'],
        output: { entryFileNames: '[name].js' },
      },
    },
  },
  // An injected script cannot be a module, so it is built apart.
  'content-script': {
    build: {
      outDir: 'build/extension',
      emptyOutDir: false,
      license: false,
      lib: {
        entry: 'src/extension/content.ts',
        formats: ['iife'],
        name: 'knnContent',
        fileName: () => 'content.js',
      },
    },
  },
};

export default defineConfig(({ mode }) => mergeConfig(common, builds[mode] ?? {}));
