import { createReadStream, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { Readable } from 'node:stream';

const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.wasm': 'application/wasm',
};

/**
 * Serves a folder on loopback, for page tests and benchmarks. `routes` maps a path to a made-up
 * response: `{ body, headers, status }`, or a function that gives one. A body may be an async iterable of its parts.
 */
export async function serve(root, headers = {}) {
  const routes = new Map();
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    const route = routes.get(pathname);
    const made = typeof route === 'function' ? await route() : route;
    const file = join(root, pathname);
    const found = made || statSync(file, { throwIfNoEntry: false })?.isFile();
    response.writeHead(made?.status ?? (found ? 200 : 404), {
      'content-type': TYPES[extname(pathname)] ?? 'text/plain',
      ...headers,
      ...made?.headers,
    });
    if (found && !made) createReadStream(file).pipe(response);
    else if (made?.body?.[Symbol.asyncIterator]) Readable.from(made.body).pipe(response);
    else response.end(made?.body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    routes,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
