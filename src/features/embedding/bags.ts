/** Turns rows into bags of tokens. */
import type { CallOptions } from '../../base/call.js';
import { hashStep, hashText } from '../../base/hash.js';
import { forEachInBlocks } from '../../base/scheduling.js';
import type { FeatureRows } from '../../model/examples/encoding.js';
import type { Examples } from '../../model/examples/examples.js';
import type { Encoding, FeatureSlot } from '../../model/examples/schema.js';
import { reindexed } from '../../model/scaling/learned.js';
import { blendedCurves } from '../training/curves.js';
import { scalerInput } from '../../model/scaling/space.js';
import { followCurve, type Curves } from '../../search/metrics/transform.js';
import { TermIndex } from '../text/terms.js';
import { vocabularyOf, type TfIdf, type Vocabulary } from '../text/tf-idf.js';
import { MAX_TERMS, SPARE_TOKENS, tfIdfOf, tokenCount, type Tokens } from './embedding.js';

/** A number has a token for its value, and shares itself out between two of this many knots, which are this many standard deviations apart. */
const KNOTS = 7;
const KNOT_GAP = 0.7;

/** Beyond this many features, a number has no knots. */
const MAX_KNOTTED = 256;

/** Keeps float32 sums finite, in standard deviations. */
const MAX_VALUE = 1e6;

/** The token that every bag has. */
const BIAS = 0;

/**
 * A feature's tokens. The first of a category or a text stands for a missing one, and the first of a number for its value.
 * A category's are named by its values, as their codes may change.
 */
function keysOf(
  { oneHot, values, raw }: FeatureSlot,
  f: number,
  { starts }: Curves,
  vectorLength: number,
): number[] {
  const own = hashStep(f, 0x5bd1e995);
  if (oneHot) return [own, ...values!.map((value) => hashText(own, value))];
  // A curve has a knot for each value, and one beyond each end.
  const knotted = starts[f + 1] - starts[f] > 4 && starts.length <= MAX_KNOTTED + 1;
  const length = raw !== undefined ? vectorLength : knotted ? KNOTS : 0;
  return [own, ...Array.from({ length }, (_, i) => hashStep(own, i + 1))];
}

/** The commonest terms, in an order that does not depend on that of the texts. */
function commonest({ terms, frequencies, texts }: Vocabulary): Vocabulary {
  const order = Float64Array.from(
    terms,
    (term, i) => (texts - frequencies[i]) * 2 ** 32 + (term >>> 0),
  );
  const kept = order.sort().subarray(0, MAX_TERMS);
  return {
    terms: Int32Array.from(kept, (each) => each % 2 ** 32),
    frequencies: Uint32Array.from(kept, (each) => texts - Math.floor(each / 2 ** 32)),
    texts,
  };
}

async function centresOf(
  { schema, size, fields, encoding }: Examples,
  signal?: AbortSignal,
): Promise<Float32Array> {
  const length = schema?.embedder?.length ?? 0;
  const centres = new Float32Array(length && encoding.raw.length * (length + 1));
  for (let column = 0; column * (length + 1) < centres.length; column++) {
    const mean = new Float64Array(length);
    let squares = 0;
    await forEachInBlocks(size, length, { signal }, (row) => {
      const vector = fields.vectors![row]![column];
      for (let j = 0; j < length; j++) {
        const delta = vector[j] - mean[j];
        mean[j] += delta / (row + 1);
        squares += delta * (vector[j] - mean[j]);
      }
    });
    centres.set([...mean, squares > 1e-30 ? Math.sqrt(size / squares) : 0], column * (length + 1));
  }
  return centres;
}

/** For examples with none removed. */
export async function tokensOf(
  sample: Examples,
  factors: Float64Array,
  call: CallOptions,
): Promise<Tokens> {
  const { schema, encoding, fields } = sample;
  const byColumn = await blendedCurves(await scalerInput({ examples: sample }, call.signal));
  const { starts, from, to } = reindexed(
    { ...byColumn, weight: factors },
    encoding.features.map(({ column }) => column),
  );
  const curves = { starts, from, to };
  const keys = encoding.features.flatMap((slot, f) =>
    keysOf(slot, f, curves, schema?.embedder?.length ?? 0),
  );
  const used = encoding.raw.map(
    ({ column }) => !schema!.embedder && factors[encoding.featureOf[column]] > 0,
  );
  const read = used.includes(true)
    ? fields
        .raw!.slice(0, sample.size)
        .map((texts) => texts.map((text, i) => (used[i] ? text : '')))
    : [];
  return {
    ...curves,
    ...commonest(await vocabularyOf(read, call)),
    keys: TermIndex.of([BIAS, ...keys]).terms(),
    factors,
    centres: await centresOf(sample, call.signal),
  };
}

/** Collects bags as the kernels read them. */
export class BagWriter {
  /** Per bag, the position of its first entry, and then the end of the last. */
  starts = [0];
  /** Per feature, its tokens. One that the map has not learned is -1. */
  readonly tokensOf: Int32Array[];
  readonly #tokens: Tokens;
  readonly #encoding: Encoding;
  readonly #tfIdf: TfIdf;
  #entries = new Uint32Array(1024);
  #weights = new Float32Array(this.#entries.buffer);
  #length = 0;

  constructor(tokens: Tokens, encoding: Encoding) {
    const index = TermIndex.of(tokens.keys);
    const vectorLength = Math.max(0, tokens.centres.length / encoding.raw.length - 1) || 0;
    this.tokensOf = encoding.features.map((slot, f) =>
      Int32Array.from(keysOf(slot, f, tokens, vectorLength), (key) => index.find(key)),
    );
    this.#tokens = tokens;
    this.#encoding = encoding;
    this.#tfIdf = tfIdfOf(tokens);
  }

  /** Each is a token and then the bits of its weight. */
  get entries(): Uint32Array {
    return this.#entries.subarray(0, this.#length);
  }

  /** Whether a raw column counts. */
  get hasTexts(): boolean {
    const { raw, featureOf } = this.#encoding;
    return raw.some(({ column }) => this.#tokens.factors[featureOf[column]] > 0);
  }

  /**
   * Per token, the length of its vector before any training. A text then adds about 1 to a point's length, and all other
   * features together 2, or 1 beside a text. A number's knots add nothing yet.
   */
  spreads(): Float32Array {
    const { features, raw } = this.#encoding;
    const spreads = new Float32Array(tokenCount(this.#tokens)).fill(1);
    const spread = (this.hasTexts ? 1 : 2) / Math.sqrt(features.length - raw.length);
    spreads[BIAS] = Number(!this.hasTexts);
    features.forEach((slot, f) => {
      if (slot.raw === undefined) {
        this.tokensOf[f].forEach(
          (token, i) => (spreads[token] = slot.oneHot || i === 0 ? spread : 0),
        );
      }
    });
    return spreads;
  }

  /** The weights of `entries`, each at its own place. */
  get weights(): Float32Array {
    return this.#weights;
  }

  clear(): void {
    this.starts = [0];
    this.#length = 0;
  }

  write({ data, dimensions, raw: values, vectors }: FeatureRows, row: number): void {
    const { features } = this.#encoding;
    const { starts, from, to, factors } = this.#tokens;
    this.#push(BIAS, 1);
    for (let f = 0; f < features.length; f++) {
      const { column, width, oneHot, raw } = features[f];
      const own = this.tokensOf[f];
      const factor = factors[f];
      const at = row * dimensions + column;
      if (factor === 0) continue;
      if (raw !== undefined) {
        if (!values![row][raw]) this.#push(own[0], factor);
        else if (own.length > 1) this.#writeVector(vectors![row]![raw], raw, own, factor);
        else this.#writeTerms(values![row][raw], raw, factor);
      } else if (oneHot) {
        const before = this.#length;
        for (let j = 0; j < width; j++) this.#push(own[j + 1], factor * clamped(data[at + j]));
        if (this.#length === before) this.#push(own[0], factor);
      } else {
        const value = clamped(followCurve(from, to, starts[f], starts[f + 1], data[at]));
        this.#push(own[0], factor * value);
        if (own.length === 1) continue;
        const place = Math.max(0, Math.min(KNOTS - 1, value / KNOT_GAP + (KNOTS - 1) / 2));
        const knot = Math.min(KNOTS - 2, Math.floor(place));
        this.#push(own[1 + knot], factor * (knot + 1 - place));
        this.#push(own[2 + knot], factor * (place - knot));
      }
    }
    this.starts.push(this.#length / 2);
  }

  #writeVector(vector: Float32Array, column: number, own: Int32Array, factor: number): void {
    const centre = this.#tokens.centres.subarray(column * own.length);
    const scale = factor * centre[vector.length];
    for (let j = 0; j < vector.length; j++) {
      this.#push(own[j + 1], clamped((vector[j] - centre[j]) * scale));
    }
  }

  #writeTerms(text: string, column: number, factor: number): void {
    const { terms, positions, weights, length } = this.#tfIdf.read(text, column);
    const first = this.#tokens.keys.length;
    const spare = first + this.#tokens.terms.length;
    for (let i = 0; i < length; i++) {
      if (positions[i] >= 0) this.#push(first + positions[i], factor * weights[i]);
      else if (spare > first) {
        this.#push(
          spare + ((terms[i] >>> 8) % SPARE_TOKENS),
          (terms[i] & 1 ? factor : -factor) * weights[i],
        );
      }
    }
  }

  #push(token: number, weight: number): void {
    if (token < 0 || weight === 0) return;
    if (this.#length === this.#entries.length) {
      const entries = new Uint32Array(2 * this.#length);
      entries.set(this.#entries);
      [this.#entries, this.#weights] = [entries, new Float32Array(entries.buffer)];
    }
    this.#entries[this.#length++] = token;
    this.#weights[this.#length++] = weight;
  }
}

function clamped(value: number): number {
  return Math.max(-MAX_VALUE, Math.min(MAX_VALUE, value));
}
