import { resolve } from 'node:path';
import { defineConfig, mergeConfig, type Plugin, type UserConfig } from 'vite';
import { compactTemplates } from './scripts/templates-plugin.ts';
import { chunks, inlineHelper } from './scripts/chunks.ts';
import { squeeze } from './scripts/squeeze-plugin.ts';
import { staticEntry } from './scripts/static-entry-plugin.ts';
import { papaparseParts } from './scripts/papaparse-plugin.ts';
import { kernels } from './scripts/kernels-plugin.ts';

/** What the fold worker could load on demand and never does: it reads no input or file, and starts no workers. */
const UNUSED_IN_WORKERS =
  /\?worker&url$|\/(read-input|read-pictures|read-fields|fit|sections|embedder|executor)\.js$/;

const leanWorkers: Plugin = {
  name: 'lean-workers',
  enforce: 'pre',
  resolveId: (id, _, { kind }) =>
    UNUSED_IN_WORKERS.test(id) && (kind === 'dynamic-import' || id.includes('?'))
      ? '\0unused'
      : undefined,
  load: (id) => (id === '\0unused' ? "export default '';" : undefined),
};

/** d3-array calls these as it loads, which would keep them and all that they use. */
const treeshake = { manualPureFunctions: ['bisector', 'Blur2', 'shuffler'] };

const common: UserConfig = {
  base: './',
  publicDir: false,
  build: {
    outDir: 'build/demo',
    target: 'es2022',
    license: { fileName: 'licenses.md' },
    rolldownOptions: { treeshake },
  },
  plugins: [kernels(), papaparseParts()],
  // Each is one self-contained file, so that a bundler can copy it as an asset.
  worker: {
    format: 'es',
    plugins: () => [kernels(), papaparseParts(), leanWorkers],
    rolldownOptions: {
      treeshake,
      output: { codeSplitting: false, entryFileNames: 'knn-[name].js' },
    },
  },
  server: { host: '127.0.0.1' },
  optimizeDeps: {
    entries: ['index.html'],
    include: [
      '@lit/task',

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

/** As CommonJS it needs the bundler's helpers, which would be one more file to wait for before anything runs. Only its function for bytes is used. */
const crcAsModule: Plugin = {
  name: 'crc-as-module',
  transform: {
    filter: { id: /crc-32\/crc32\.js$/ },
    handler: (code) =>
      `const exports = {};\n${code.replace(/^CRC32.b?str = .*/gm, '')}\nexport default exports;`,
  },
};

/** d3-array is one module, which would go whole into the first chunk that uses any of it. The map gets a copy of its own. */
const ticksApart: Plugin = {
  name: 'ticks-apart',
  enforce: 'pre',
  async resolveId(id, importer) {
    if (id !== 'd3-array' || !importer!.includes('/element/')) return undefined;
    return `${(await this.resolve(id, importer))!.id}?element`;
  },
};

/** Lit is in files of its own, which `browser` in `dist/package.json` tells a bundler to swap for the page's copy. */
const litApart: Plugin = {
  name: 'lit-apart',
  renderChunk(code, { fileName }) {
    const folder = fileName.startsWith('lib/') ? '.' : './lib';
    return code.replace(/(?<=from |import )"((?:lit|@lit\/)[^"]*)"/g, (_, id: string) =>
      /directives\/(?!live|guard)/.test(id)
        ? `"${folder}/lit-directives.js"`
        : `"${folder}/lit.js"`,
    );
  },
};

const minified = { minify: true, comments: { annotation: false } };

const builds: Record<string, UserConfig> = {
  // One set of files serves a script tag, bundlers and Node. All but Lit and the optional peers is bundled: some are CommonJS or need `exports`.
  package: {
    plugins: [
      compactTemplates(),
      crcAsModule,
      ticksApart,
      squeeze,
      staticEntry(),
      litApart,
      inlineHelper,
    ],
    worker: { rolldownOptions: { output: { entryFileNames: 'lib/knn-[name].js' } } },
    build: {
      outDir: 'dist',
      lib: {
        entry: {
          'knn-classifier': 'src/index.ts',
          'lib/core': 'src/core.ts',
          'lib/html-table': 'src/html-table.ts',
          'lib/react': 'src/react.ts',
          'lib/transformers': 'src/transformers-script.ts',
          'lib/transformers-package': 'src/transformers.ts',
          'lib/start-worker': 'src/pretrained/start-worker.ts',
          'lib/start-worker-parcel': 'src/pretrained/start-worker-parcel.ts',
          'lib/transformers-worker': 'src/transformers-worker.ts',
        },
        formats: ['es'],
      },
      rolldownOptions: {
        external: /^(lit|react|@huggingface\/transformers|@lit\/reactive-element)($|\/)/,
        preserveEntrySignatures: 'allow-extension',
        optimization: { inlineConst: { mode: 'all', pass: 2 } },
        output: {
          ...minified,
          chunkFileNames: 'lib/knn-[name]-[hash].js',
          codeSplitting: chunks(),
        },
      },
    },
  },
  // Lit's build for Node runs in a browser too, so one copy serves a script tag and server rendering.
  lit: {
    resolve: {
      conditions: ['node', 'production'],
      alias: { '@lit-labs/ssr-dom-shim': resolve('scripts/lit/dom-shim.js') },
    },
    build: {
      outDir: 'dist/lib',
      emptyOutDir: false,
      license: { fileName: 'lit-licenses.md' },
      lib: { entry: ['scripts/lit/lit.js', 'scripts/lit/lit-directives.js'], formats: ['es'] },
      rolldownOptions: {
        preserveEntrySignatures: 'allow-extension',
        output: {
          ...minified,
          codeSplitting: { groups: [{ name: 'lit', test: /lit[\\/]lit\.js$/ }] },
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
