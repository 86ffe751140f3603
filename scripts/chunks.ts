/** Which code is fetched together. What no stage claims is split by the bundler, as finely as its users allow. */
import { resolve } from 'node:path';
import type { Plugin, Rolldown } from 'vite';

type Graph = { getModuleInfo(id: string): { importedIds: readonly string[] } | null };

/**
 * A stage is one file. It takes what its `roots` import, directly or not, unless an earlier stage has taken that.
 * With `only`, it leaves the rest to be shared with others that need none of this stage.
 */
const STAGES: { name: string; roots: string[]; only?: RegExp }[] = [
  {
    name: 'core',
    roots: [
      'api/classifier',
      'api/regressor',
      'api/nearest-neighbors',
      'model/file/signature',
      'base/checksum',
    ],
  },
  { name: 'tables', roots: ['features/table/fit'], only: /features\/table|node_modules/ },
  {
    name: 'worded',
    roots: ['features/table/infer/worded', 'features/table/columns/category'],
    only: /features\/table/,
  },
  {
    name: 'selection',
    roots: ['features/selection/select-parameters', 'features/doubt/assessor'],
    only: /selection|doubt|content-order|copies|flat-space|distances|grouping|moments/,
  },
  {
    name: 'weights',
    roots: [
      'features/selection/learner',
      'features/selection/learn-weights',
      'features/doubt/in-force-strangeness',
    ],
    only: /selection|doubt|training|plain-weights/,
  },
  {
    name: 'texts',
    roots: ['features/text/text-type', 'model/projections/projection'],
    only: /features\/text|projections/,
  },
  {
    name: 'embedding',
    roots: [
      'features/selection/embedding-learner',
      'features/embedding/embedded',
      'features/selection/with-texts',
      'features/doubt/unseen-rows',
    ],
    only: /embedding|with-texts|unseen-rows/,
  },
  {
    name: 'taught',
    roots: [
      'features/selection/corrections',
      'model/examples/near-copies',
      'features/doubt/lone-classes',
    ],
    only: /corrections|near-copies|lone-classes/,
  },
  {
    name: 'element',
    roots: ['index'],
    only: /src\/(index|element|locales|features\/storage)|@lit/,
  },
  {
    name: 'explanation',
    roots: ['element/views/explanation'],
    only: /src\/element|\?element|metrics\/shares/,
  },
  {
    name: 'held-out',
    roots: ['features/validation/review'],
    only: /validation\/(?!review)|tallies/,
  },
];

/** What a middling job needs of WebAssembly comes in one file, as three round trips would take as long as the job. */
const COMMON_KERNELS =
  /backends\/(frame|self-test|wasm\/modules|kdtree\/simd-tree)|planner\/trial|virtual:kernels($|\/wasm-kdtree-2)/;

const slashed = (path: string): string => path.replaceAll('\\', '/');

function importsOf(roots: string[], graph: Graph): Set<string> {
  const ids = new Set(roots.map((root) => slashed(resolve(`src/${root}.ts`))));
  for (const id of ids) graph.getModuleInfo(id)?.importedIds.forEach((each) => ids.add(each));
  return ids;
}

export function chunks(): Rolldown.CodeSplittingOptions {
  let closures: Set<string>[] | undefined;
  const inProject = (id: string): string => slashed(id).replace(slashed(resolve()), '');
  function name(id: string, graph: Graph): string | null {
    if (COMMON_KERNELS.test(inProject(id))) return 'simd-tree';
    closures ??= STAGES.map(({ roots }) => importsOf(roots, graph));
    const stage = STAGES.find(
      ({ only }, i) => closures![i].has(id) && (only?.test(inProject(id)) ?? true),
    );
    return stage?.name ?? null;
  }
  return { includeDependenciesRecursively: false, groups: [{ name }] };
}

/**
 * The bundler keeps its helper for a module's exports in a file of its own, which would be one more round trip
 * before any stage runs. This gives each chunk that needs it a short copy.
 */
export const inlineHelper: Plugin = {
  name: 'inline-helper',
  renderChunk: (code) =>
    code.replace(
      /^import \{ \w+ as __exportAll \} from ".*rolldown-runtime.*";$/m,
      `const __exportAll = (getters) => {
        const all = {};
        for (const name in getters) Object.defineProperty(all, name, { get: getters[name] });
        return all;
      };`,
    ),
  generateBundle(_, bundle) {
    const helper = Object.keys(bundle).find((name) => name.includes('rolldown-runtime'));
    const isUsed = Object.values(bundle).some(
      (file) => file.type === 'chunk' && file.code.includes('rolldown-runtime'),
    );
    if (helper && !isUsed) delete bundle[helper];
  },
};
