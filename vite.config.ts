import { defineConfig, mergeConfig, type UserConfig } from 'vite';
import { kernels } from './scripts/kernels-plugin.ts';
import manifest from './package.json' with { type: 'json' };

const common: UserConfig = {
  base: './',
  publicDir: false,
  build: { rolldownOptions: { checks: { pluginTimings: false } } },
  plugins: [kernels()],
  // One self-contained file, so that a bundler can copy it as an asset.
  worker: {
    format: 'es',
    plugins: () => [kernels()],
    rolldownOptions: { output: { codeSplitting: false, entryFileNames: 'knn-worker.js' } },
  },
  server: { host: '127.0.0.1' },
  optimizeDeps: { entries: ['index.html'], include: ['papaparse', 'crc-32', 'comlink', 'idb', 'd3-array'] },
};

const dependencies = Object.keys(manifest.dependencies);

const builds: Record<string, UserConfig> = {
  // For a plain script tag: everything bundled, with what is seldom needed in chunks beside it.
  browser: {
    build: {
      target: 'es2022',
      lib: { entry: { 'knn-classifier': 'src/index.ts' }, formats: ['es'] },
      rolldownOptions: { preserveEntrySignatures: 'allow-extension', output: { chunkFileNames: 'knn-[name]-[hash].js', minify: true } },
    },
  },
  // For bundlers and Node, which resolve the dependencies themselves.
  library: {
    build: {
      target: 'es2022',
      outDir: 'dist/lib',
      minify: false,
      lib: { entry: { index: 'src/index.ts', core: 'src/core.ts' }, formats: ['es'] },
      rolldownOptions: { external: (id) => dependencies.includes(id.split('/')[0]), output: { chunkFileNames: '[name]-[hash].js' } },
    },
  },
};

export default defineConfig(({ mode }) => mergeConfig(common, builds[mode] ?? {}));
