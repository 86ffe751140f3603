/** Takes out of the package's finished chunks what the bundler's one pass leaves in. */
import { basename } from 'node:path';
import { minify } from 'terser';
import terser from 'terser/package.json' with { type: 'json' };
import { minifySync, version, type Plugin, type Rolldown } from 'vite';

/** The bundler's own name for an export, which is never longer than this. */
const ALIAS = /^([\w$]+) as ([\w$]{1,2})$/;

/** Exports each binding under its own name. Gives those names by the aliases that they replace. */
function dropAliases(chunk: Rolldown.OutputChunk): Map<string, string> {
  const names = new Map<string, string>();
  chunk.code = chunk.code.replace(/export\{([^}]+)\};?\s*$/, (_, list: string) => {
    const entries = list.split(',').map((entry) => {
      const [, local, alias] = ALIAS.exec(entry) ?? [];
      if (alias) names.set(alias, local);
      return local ?? entry;
    });
    return `export{${[...new Set(entries)].sort()}};`;
  });
  return names;
}

function followNames(code: string, namesIn: Map<string, Map<string, string>>): string {
  const nameOf = (path: string, alias: string): string =>
    namesIn.get(basename(path))?.get(alias) ?? alias;
  return code
    .replace(/import\{([^}]+)\}from"([^"]+)"/g, (_, list: string, path: string) => {
      const entries = list.split(',').map((entry) => entry.split(' as '));
      const renamed = entries.map(([alias, local = alias]) => `${nameOf(path, alias)} as ${local}`);
      return `import{${renamed.sort()}}from"${path}"`;
    })
    .replace(
      /(import\(`([^`]+)`\)\.then\(\w+=>\w+\.)([\w$]+)/g,
      (_, start: string, path: string, alias: string) => start + nameOf(path, alias),
    );
}

export const squeeze: Plugin = {
  name: 'squeeze',
  // A chunk's name is settled before this runs, and must change whenever its exports' names may.
  augmentChunkHash: () => [version, terser.version].join(),
  async generateBundle(_, bundle) {
    const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
    // The static entry is made from this one's text.
    const shared = chunks.filter(({ fileName }) => fileName !== 'lib/core.js');
    for (const chunk of shared) {
      // With `reduce_funcs`, more functions would become closures that each call makes anew.
      const compress = { passes: 3, reduce_funcs: false };
      const { code } = await minify(chunk.code, { module: true, ecma: 2020, compress });
      chunk.code = minifySync(chunk.fileName, code!, { module: true }).code;
    }
    const namesIn = new Map(shared.map((chunk) => [basename(chunk.fileName), dropAliases(chunk)]));
    for (const chunk of chunks) chunk.code = followNames(chunk.code, namesIn);
  },
};
