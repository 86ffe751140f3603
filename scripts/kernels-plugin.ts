import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';

const ID = 'virtual:kernels';
const SOURCE = fileURLToPath(new URL('../src/search/scan/assembly', import.meta.url));

/** Named `ORDER-simd`. Chebyshev, order 0, has no use for relaxed SIMD. */
const VARIANTS = ['2-relaxed', '2-plain', '1-relaxed', '1-plain', '0-plain'];

async function compile(variant: string): Promise<string> {
  const { default: asc } = await import('assemblyscript/asc');
  const [order, simd] = variant.split('-');
  let binary = '';
  const flags = `index.ts --outFile out.wasm -O3 --runtime stub --noAssert --disableWarning 112 --enable simd --use abort= --use ORDER=${order} --use RELAXED=${Number(simd === 'relaxed')}`;
  const { error, stderr } = await asc.main(
    [...flags.split(' '), '--baseDir', SOURCE, ...(simd === 'relaxed' ? ['--enable', 'relaxed-simd'] : [])],
    { writeFile: (_name, contents) => void (binary = Buffer.from(contents).toString('base64')) },
  );
  if (error) throw new Error(`The ${variant} kernel did not compile:\n${stderr.toString()}`);
  return binary;
}

let compiled: Promise<string> | undefined;

async function compileAll(): Promise<string> {
  const binaries: Record<string, string> = {};
  for (const variant of VARIANTS) binaries[variant] = await compile(variant);
  return `export default ${JSON.stringify(binaries)};`;
}

/** Compiles the AssemblyScript kernels, once per process, into the module `virtual:kernels`. */
export function kernels(): Plugin {
  return {
    name: 'kernels',
    resolveId: (id) => (id === ID ? `\0${ID}` : undefined),
    load(id) {
      if (id !== `\0${ID}`) return undefined;
      for (const file of readdirSync(SOURCE)) this.addWatchFile(join(SOURCE, file));
      return (compiled ??= compileAll());
    },
    watchChange(path) {
      if (path.startsWith(SOURCE)) compiled = undefined;
    },
  };
}
