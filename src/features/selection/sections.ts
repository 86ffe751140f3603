/** The sections of a model file that hold what was learned from the labels. */
import type { Examples } from '../../model/examples/examples.js';
import { HIDDEN, tokenCount, type Embedding } from '../embedding/embedding.js';
import type { SelectedParameters } from './selection.js';
import type { Curves } from '../../search/metrics/curves.js';
import type { Learned } from '../../model/scaling/learned.js';
import { arrayIn, damaged, type Arrays, type SectionArray } from '../../model/file/container.js';
import type { HeldOutScores } from '../doubt/calibration.js';

/** What is learned is in standard deviations or the like, so its values are far below this. */
const MAX_LEARNED = 1e9;

const areModest = (values: Float32Array | Float64Array): boolean =>
  values.every((value) => Math.abs(value) <= MAX_LEARNED);

export function learnedSections({
  learned,
  embedding,
}: SelectedParameters): Record<string, SectionArray> {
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
      schema?.embedder ? encoding.texts.length * (schema.embedder.length + 1) : 0,
    ),
  };
  const [steps, head] = [real('steps', tokenCount(tokens)), real('head')];
  const codes = arrayIn(arrays, 'embedding.codes', [Uint8Array], steps.length * HIDDEN).slice();
  const valid =
    [32, HIDDEN].includes(head.length / HIDDEN) &&
    tokens.keys.length > 0 &&
    tokens.frequencies.every((frequency) => frequency <= tokens.texts) &&
    tokens.centres.every(Number.isFinite) &&
    [steps, head, tokens.factors].every(areModest);
  if (!valid) throw damaged('learned');
  return { ...tokens, codes, steps, head };
}

export function readLearned(arrays: Arrays, examples: Examples): SelectedParameters {
  return {
    learned: arrays['learned.weight'] && readWeights(arrays, examples.cells.dimensions),
    embedding: arrays['embedding.codes'] && readEmbedding(arrays, examples),
  };
}

const HELD_OUT = ['errors', 'agreement', 'strangeness'] as const;

export function calibrationSections(scores: HeldOutScores): Record<string, SectionArray> {
  return Object.fromEntries(HELD_OUT.map((name) => [`calibration.${name}`, scores[name]]));
}

export function readCalibration(arrays: Arrays): HeldOutScores {
  const length = arrays['calibration.errors']?.length;
  const [errors, agreement, strangeness] = HELD_OUT.map((name) => {
    const values = arrayIn(arrays, `calibration.${name}`, [Float64Array], length).slice();
    if (!values.every((value) => value >= 0)) throw damaged('learned');
    return values;
  });
  return { errors, agreement, strangeness };
}
