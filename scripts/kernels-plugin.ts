import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';

const ID = 'virtual:kernels';
const SOURCE = fileURLToPath(new URL('../src/search/scan/assembly', import.meta.url));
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

/** Compiles the AssemblyScript kernels into the module `virtual:kernels`, cached by their source. */
export function kernels(): Plugin {
  return {
    name: 'kernels',
    resolveId: (id) => (id === ID ? `\0${ID}` : undefined),
    async load(id) {
      if (id !== `\0${ID}`) return undefined;
      const hash = createHash('sha256').update([FLAGS, ...VARIANTS].join());
      for (const file of readdirSync(SOURCE)) {
        this.addWatchFile(join(SOURCE, file));
        hash.update(readFileSync(join(SOURCE, file)));
      }
      const cached = join(CACHE, hash.digest('hex'));
      if (!existsSync(cached)) {
        const binaries: Record<string, string> = {};
        for (const variant of VARIANTS) binaries[variant] = await compile(variant);
        mkdirSync(dirname(cached), { recursive: true });
        writeFileSync(cached, `export default ${JSON.stringify(binaries)};`);
      }
      return readFileSync(cached, 'utf8');
    },
  };
}
