import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';

const ID = 'virtual:kernels';

const SOURCE = fileURLToPath(new URL('../src', import.meta.url));
const CACHE = fileURLToPath(new URL('../node_modules/.cache/knn-kernels', import.meta.url));

const FLAGS = '--outFile out.wasm -O3 --runtime stub --noAssert --disableWarning 112 --use abort=';

/** Named `folder-ORDER-simd`. Only some have a use for relaxed SIMD. */
const MODULES = [
  'simd-2-relaxed',
  'simd-2-plain',
  'simd-1-relaxed',
  'simd-1-plain',
  'simd-0-plain',
  'kdtree-2-relaxed',
  'kdtree-2-plain',
  'kdtree-1-plain',
  'kdtree-0-plain',
  'kdtree-3-plain',
  'bits-3-plain',
  'training-0-plain',
];

/** Those that are also built as JavaScript, by the name that they are imported under. */
const PLAIN: Record<string, string> = {
  'plain-tree': 'kdtree-0-none',
  'plain-training': 'training-0-none',
  'plain-weights': 'training-0-none',
};

/** `plain-weights` lacks what only an embedding needs. */
const EMBEDDING_ONLY = [
  'drawBags',
  'spreadOverBags',
  'sumBags',
  'normalize',
  'passActive',
  'rectify',
  'throughNorm',
];

function assemblyOf(folder: string): string {
  return `${folder === 'training' ? 'features' : 'search/backends'}/${folder}/assembly`;
}

/** The JavaScript builds have one lane. Training's keeps to float32, as it must give the same bits. */
function readSource(name: string, folder: string, scalar: boolean): string | null {
  const precision = folder === 'training' ? '/precision-single.ts' : '/precision.ts';
  const plain = name.replace('/lanes.ts', '/lanes-scalar.ts').replace('/precision.ts', precision);
  const file = resolve(SOURCE, scalar ? plain : name);
  return existsSync(file) ? readFileSync(file, 'utf8') : null;
}

async function compile(name: string): Promise<Buffer> {
  const { default: asc } = await import('assemblyscript/asc');
  const [folder, order, simd] = name.split('-');
  const features = {
    relaxed: '--enable simd,relaxed-simd',
    plain: '--enable simd',
    none: '--disable bulk-memory,nontrapping-f2i',
  }[simd];
  const flags = `${FLAGS} ${features} --use ORDER=${order} --use RELAXED=${Number(simd === 'relaxed')}`;
  let binary = Buffer.alloc(0);
  const { error, stderr } = await asc.main(
    [`${assemblyOf(folder)}/index.ts`, ...flags.split(' ')],
    {
      readFile: (file) => readSource(file, folder, simd === 'none'),
      writeFile: (_name, contents) => void (binary = Buffer.from(contents)),
    },
  );
  if (error) throw new Error(`The ${name} kernel did not compile:\n${stderr.toString()}`);
  return binary;
}

/** Binaryen's wasm2js makes one instance, after the function that makes it. We keep only that function. */
async function asJavaScript(name: string): Promise<string> {
  const { default: binaryen } = await import('assemblyscript/binaryen');
  const module = binaryen.readBinary(await compile(PLAIN[name]));
  if (name === 'plain-weights') {
    for (const each of EMBEDDING_ONLY) module.removeExport(each);
    module.runPasses(['remove-unused-module-elements']);
  }
  const script: string = module.emitAsmjs();
  const factory = script.slice(0, script.indexOf('var retasmFunc')).replace(/^import .*$/m, '');
  return `${factory}\nexport default asmFunc;`;
}

/** Compiling takes a second, so the result is kept under a hash of what it depends on. */
async function moduleText(name: string, files: string[]): Promise<string> {
  const hash = createHash('sha256').update(name + FLAGS + compile + asJavaScript);
  for (const file of files) hash.update(readFileSync(file));
  const cached = join(CACHE, hash.digest('hex'));
  if (!existsSync(cached)) {
    mkdirSync(CACHE, { recursive: true });
    const text =
      name in PLAIN
        ? await asJavaScript(name)
        : `export default '${(await compile(name)).toString('base64')}';`;
    // Another process may be reading the cache, and must not meet half a file.
    writeFileSync(`${cached}.${process.pid}`, text);
    renameSync(`${cached}.${process.pid}`, cached);
  }
  return readFileSync(cached, 'utf8');
}

const idOf = (name: string): string => `${ID}/wasm-${name}`;

/** The modules that `virtual:kernels` loads on demand. */
export const kernelIds = (): string[] => MODULES.map(idOf);

/** Provides `virtual:kernels`, a loader for each WebAssembly module, and the builds in JavaScript. */
export function kernels(): Plugin {
  return {
    name: 'kernels',
    resolveId: (id) => (id.startsWith(ID) ? `\0${id}` : undefined),
    async load(id) {
      if (!id.startsWith(`\0${ID}`)) return undefined;
      const name = id.split('/')[1]?.replace('wasm-', '');
      if (!name) {
        return `export default {${MODULES.map((each) => `'${each}': () => import('${idOf(each)}')`).join()}};`;
      }
      const folder = (PLAIN[name] ?? name).split('-')[0];
      const files = [folder, 'wasm'].flatMap((each) => {
        const path = join(SOURCE, assemblyOf(each));
        return readdirSync(path).map((file) => join(path, file));
      });
      for (const file of files) this.addWatchFile(file);
      return moduleText(name, files);
    },
  };
}
