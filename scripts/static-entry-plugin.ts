import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Plugin, Rolldown } from 'vite';
import { kernelIds } from './kernels-plugin.ts';

const CORE = resolve('src/core.ts');
const LIST = '\0loaders';

const DYNAMIC = /(?<!typeof )\bimport\(['"`]([^'"`]+)['"`]\)/g;
const STATIC = /^(?:import|export) (?!type )(?:[^;]* from )?'(\.[^']*\.js)';/gm;

const idOf = (specifier: string, importer: string): string =>
  specifier.startsWith('.')
    ? resolve(dirname(importer), specifier.replace(/\.js$/, '.ts'))
    : specifier;

/** The modules that `/core` loads on demand, and the files of the source that it can reach. */
function crawl(): { lazy: string[]; files: Set<string> } {
  const [lazy, files] = [new Set(kernelIds()), new Set([CORE])];
  for (const file of files) {
    if (file.startsWith('virtual:')) continue;
    const code = readFileSync(file, 'utf8');
    const found = (pattern: RegExp): string[] =>
      [...code.matchAll(pattern)]
        .map(([, specifier]) => idOf(specifier, file))
        .filter((id) => id.startsWith('virtual:') || existsSync(id));
    for (const id of found(DYNAMIC)) lazy.add(id);
    for (const id of [...found(DYNAMIC), ...found(STATIC)]) files.add(id);
  }
  return { lazy: [...lazy], files };
}

/** The same chunk, with a static import in the place of each dynamic one. */
function withoutDynamicImports(code: string): string {
  const paths = [...new Set(Array.from(code.matchAll(DYNAMIC), ([, path]) => path))];
  const imports = paths.map((path, i) => `import*as $module${i} from"${path}";`).join('');
  return (
    imports + code.replace(DYNAMIC, (_, path) => `Promise.resolve($module${paths.indexOf(path)})`)
  );
}

/**
 * Makes `static.js`, which is `/core` with no `import()`, out of the same chunks. To that end every `import()` that
 * `/core` can reach moves into one table in `core.js`. `static.js` is a copy of that file, in which the imports are static.
 */
export function staticEntry(): Plugin {
  const { lazy, files } = crawl();
  return {
    name: 'static-entry',
    resolveId: (id) => (id === LIST ? id : undefined),
    load: (id) => (id === LIST ? 'export default [];' : undefined),
    transform(code, id) {
      const file = id.startsWith('\0') ? id : resolve(id);
      const list = `import $loaders from ${JSON.stringify(LIST)};`;
      const table = lazy.map((each) => `() => import(${JSON.stringify(each)})`);
      if (file === CORE) return `${list}${code}\n$loaders.push(${table});`;
      if (!files.has(file) && id !== '\0virtual:kernels') return undefined;
      const body = code.replace(
        DYNAMIC,
        (_, path) => `$loaders[${lazy.indexOf(idOf(path, file))}]()`,
      );
      return body === code ? undefined : list + body;
    },
    generateBundle(_, bundle) {
      const { code } = bundle['lib/core.js'] as Rolldown.OutputChunk;
      this.emitFile({
        type: 'asset',
        fileName: 'lib/static.js',
        source: withoutDynamicImports(code),
      });
    },
  };
}
