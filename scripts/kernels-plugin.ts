import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';

const ID = 'virtual:kernels';
const SOURCE = fileURLToPath(new URL('../src/search/backends/simd/assembly', import.meta.url));
const CACHE = fileURLToPath(new URL('../node_modules/.cache/knn-kernels', import.meta.url));

const FLAGS =
  'index.ts --outFile out.wasm -O3 --runtime stub --noAssert --disableWarning 112 --enable simd --use abort=';

/** Named `ORDER-simd`. Chebyshev, order 0, has no use for relaxed SIMD. */
const VARIANTS = ['2-relaxed', '2-plain', '1-relaxed', '1-plain', '0-plain'];

async function compile(variant: string): Promise<string> {
  const { default: asc } = await import('assemblyscript/asc');
  const [order, simd] = variant.split('-');
  const flags = `${FLAGS} --use ORDER=${order} ${simd === 'relaxed' ? '--use RELAXED=1 --enable relaxed-simd' : '--use RELAXED=0'}`;
  let binary = '';
  const { error, stderr } = await asc.main([...flags.split(' '), '--baseDir', SOURCE], {
    writeFile: (_name, contents) => void (binary = Buffer.from(contents).toString('base64')),
  });
  if (error) throw new Error(`The ${variant} kernel did not compile:\n${stderr.toString()}`);
  return binary;
}

/** Compiling takes a second, so the result is kept under a hash of what it depends on. */
async function compileCached(variant: string, files: string[]): Promise<string> {
  const hash = createHash('sha256').update(FLAGS + variant);
  for (const file of files) hash.update(readFileSync(file));
  const cached = join(CACHE, hash.digest('hex'));
  if (!existsSync(cached)) {
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(cached, await compile(variant));
  }
  return readFileSync(cached, 'utf8');
}

/** Provides `virtual:kernels`: a loader for each variant of the AssemblyScript kernels. */
export function kernels(): Plugin {
  return {
    name: 'kernels',
    resolveId: (id) => (id.startsWith(ID) ? `\0${id}` : undefined),
    async load(id) {
      if (!id.startsWith(`\0${ID}`)) return undefined;
      const [, variant] = id.split('/wasm-');
      if (!variant) {
        return `export default {${VARIANTS.map((name) => `'${name}': () => import('${ID}/wasm-${name}')`).join()}};`;
      }
      const files = readdirSync(SOURCE).map((file) => join(SOURCE, file));
      for (const file of files) this.addWatchFile(file);
      return `export default '${await compileCached(variant, files)}';`;
    },
  };
}
