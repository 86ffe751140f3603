import { after } from 'node:test';
import { createServer } from 'vite';

const vite = await createServer({
  logLevel: 'error',
  appType: 'custom',
  server: { middlewareMode: true, hmr: false, ws: false, watch: null },
  optimizeDeps: { noDiscovery: true, include: [] },
  cacheDir: 'node_modules/.vite-node-test',
});
after(() => vite.close());

/** Imports a module of `src/` into Node, for what the built package does not export. */
export function importSource(path) {
  return vite.ssrLoadModule(`/src/${path}`);
}
