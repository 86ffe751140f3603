import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { normalizePath, parseSync, Visitor, type Plugin } from 'vite';

const FILE = normalizePath(createRequire(import.meta.url).resolve('papaparse/papaparse.js'));

/** What the source uses of it, by the name of the function behind it. */
const PARTS = { Parser: 'Parser', unparse: 'JsonToCsv' };
const HELPERS = ['escapeRegExp', 'isFunction', 'stripBom'];

/**
 * Papa Parse is one closure, so a bundler cannot drop its streamers and workers, which are two thirds of it.
 * This gives each importer a module of just the function that it uses. The version is pinned.
 */
export function papaparseParts(): Plugin {
  return {
    name: 'papaparse-parts',
    enforce: 'pre',
    resolveId(id, importer) {
      if (id !== 'papaparse') return undefined;
      return `${FILE}?${importer!.includes('writers') ? 'unparse' : 'Parser'}`;
    },
    load(id) {
      const [file, part] = id.split('?') as [string, keyof typeof PARTS];
      if (file !== FILE) return undefined;
      const code = readFileSync(FILE, 'utf8');
      const kept = [
        'const Papa = {};',
        ...code.match(/Papa\.(BYTE_ORDER_MARK|BAD_DELIMITERS) = .*/g)!,
      ];
      new Visitor({
        FunctionDeclaration({ id: name, start, end }) {
          if ([PARTS[part], ...HELPERS].includes(name!.name)) kept.push(code.slice(start, end));
        },
      }).visit(parseSync(FILE, code).program);
      return `${kept.join('\n')}\nexport default { ${part}: ${PARTS[part]} };`;
    },
  };
}
