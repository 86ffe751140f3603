/** The sections of a model file that hold what was learned from the labels. */
import type { StepResult } from '../../model/basis.js';
import type { Examples } from '../../model/examples/examples.js';
import { arrayIn, damaged, type Arrays, type SectionArray } from '../../model/file/container.js';
import { optionsFromJson, optionsToJson, type SavedSelection } from '../../model/file/header.js';
import type { ModelSelection, SelectedParameters } from '../../model/in-force.js';
import type { Model } from '../../model/model.js';
import type { Learned } from '../../model/scaling/learned.js';
import type { StepFile } from '../../model/seams.js';
import type { Curves } from '../../search/metrics/transform.js';
import { HIDDEN, tokenCount, type Embedding } from '../embedding/embedding.js';
import { hasOutgrown } from './plugin.js';

/** What is learned is in standard deviations or the like, so its values are far below this. */
const MAX_LEARNED = 1e9;

const areModest = (values: Float32Array | Float64Array): boolean =>
  values.every((value) => Math.abs(value) <= MAX_LEARNED);

function learnedSections({ learned, embedding }: SelectedParameters): Record<string, SectionArray> {
  const parts = {
    learned: learned && {
      weight: learned.weight,
      starts: learned.starts,
      from: learned.from,
      to: learned.to,
    },
    embedding: embedding && {
      ...embedding,
      keys: Uint32Array.from(embedding.keys),
      terms: Uint32Array.from(embedding.terms),
      texts: Uint32Array.of(embedding.texts),
    },
  };
  return Object.fromEntries(
    Object.entries(parts).flatMap(([part, arrays]) =>
      Object.entries(arrays ?? {}).map(([name, array]) => [`${part}.${name}`, array]),
    ),
  );
}

function readCurves(arrays: Arrays, part: string, features: number): Curves {
  const starts = arrayIn(arrays, `${part}.starts`, [Uint32Array], features + 1).slice();
  const [from, to] = ['from', 'to'].map((name) =>
    arrayIn(arrays, `${part}.${name}`, [Float64Array], starts[features]).slice(),
  );
  const rises = (start: number, j: number): boolean =>
    start <= starts[j + 1] &&
    from.subarray(start, starts[j + 1]).every((value, i, all) => i === 0 || value >= all[i - 1]);
  if (starts.subarray(0, features).every(rises) && areModest(to) && from.every(Number.isFinite)) {
    return { starts, from, to };
  }
  throw damaged('learned');
}

function readWeights(arrays: Arrays, features: number): Learned {
  const weight = arrayIn(arrays, 'learned.weight', [Float64Array], features).slice();
  if (!weight.every((value) => value >= 0 && value <= 1)) throw damaged('learned');
  return { ...readCurves(arrays, 'learned', features), weight };
}

function readEmbedding(arrays: Arrays, { schema, encoding }: Examples): Embedding {
  const { length: features } = encoding.features;
  const whole = (name: string, length?: number): Uint32Array =>
    arrayIn(arrays, `embedding.${name}`, [Uint32Array], length).slice();
  const real = (name: string, length?: number): Float32Array =>
    arrayIn(arrays, `embedding.${name}`, [Float32Array], length).slice();
  const terms = Int32Array.from(whole('terms'));
  const tokens = {
    ...readCurves(arrays, 'embedding', features),
    terms,
    frequencies: whole('frequencies', terms.length),
    texts: whole('texts', 1)[0],
    keys: Int32Array.from(whole('keys')),
    factors: arrayIn(arrays, 'embedding.factors', [Float64Array], features).slice(),
    centres: real(
      'centres',
      schema?.embedder ? encoding.raw.length * (schema.embedder.length + 1) : 0,
    ),
  };
  const [steps, head] = [real('steps', tokenCount(tokens)), real('head')];
  const codes = arrayIn(arrays, 'embedding.codes', [Uint8Array], steps.length * HIDDEN).slice();
  const plain = arrays['embedding.plain'] ? real('plain', 2) : new Float32Array(2);
  const valid =
    Uint8Array.from(plain)[0] === plain[0] &&
    [32, HIDDEN].includes(head.length / HIDDEN) &&
    tokens.keys.length > 0 &&
    tokens.frequencies.every((frequency) => frequency <= tokens.texts) &&
    tokens.centres.every(Number.isFinite) &&
    [steps, head, plain, tokens.factors].every(areModest);
  if (!valid) throw damaged('learned');
  return { ...tokens, codes, steps, head, plain };
}

export const write: StepFile['write'] = async (model, _, signal) => {
  const selection = model.selection!;
  if (await hasOutgrown(model, selection, signal)) return undefined;
  const { k, scale, scalingWouldHelp, cancelled, options } = selection;
  const facts = { k, scale, scalingWouldHelp, cancelled, options: optionsToJson(options) };
  return { facts, arrays: learnedSections(selection) };
};

export function read(
  saved: SavedSelection,
  arrays: Arrays,
  { examples }: Model,
): Omit<ModelSelection, keyof StepResult> {
  const { k, scale, scalingWouldHelp, cancelled } = saved;
  const options = optionsFromJson(saved.options!);
  const learned = arrays['learned.weight'] && readWeights(arrays, examples.cells.dimensions);
  const embedding = arrays['embedding.codes'] && readEmbedding(arrays, examples);
  return { k, scale, scalingWouldHelp, cancelled, learned, embedding, options };
}
