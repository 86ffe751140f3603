/** One vector for a text of any length. */
import type { Pipeline } from '@huggingface/transformers';
import { yieldIfDue } from '../base/scheduling.js';
import type { TransformersOptions } from './options.js';
import { unit } from './unit.js';

export type TextReading = Required<Pick<TransformersOptions, 'pooling' | 'prefix'>>;

/** For a model that states no limit. */
const USUAL_TOKENS = 512;

/** A chunk's end moves on by up to this many characters to come between two words. */
const LONGEST_WORD = 100;

function tokenLimit({ tokenizer, model }: Pipeline): number {
  const limit = Math.min(
    tokenizer.model_max_length || Infinity,
    model.config.max_position_embeddings || Infinity,
  );
  // A tokenizer writes "no limit" as 1e30.
  return limit < 1e9 ? limit : USUAL_TOKENS;
}

/** The first place from `position` on that is between words, or failing that between characters. */
function boundaryFrom(text: string, position: number): number {
  const space = text.slice(position, position + LONGEST_WORD).search(/\s/);
  return space >= 0
    ? position + space
    : position + Number(text.codePointAt(position - 1)! > 0xffff);
}

/** Cuts a text into chunks of like length that each have up to `limit` tokens. */
function* chunksOf(
  text: string,
  countTokens: (text: string) => number,
  limit: number,
): Generator<{ chunk: string; tokens: number }> {
  const tokens = countTokens(text);
  const middle = tokens > limit ? boundaryFrom(text, text.length >> 1) : 0;
  if (middle === 0 || middle >= text.length) return yield { chunk: text, tokens };
  for (const half of [text.slice(0, middle), text.slice(middle)]) {
    yield* chunksOf(half, countTokens, limit);
  }
}

/** A unit vector for as much of a text as the model takes at once. */
export async function embedStart(
  extract: Pipeline,
  text: string,
  { pooling, prefix }: TextReading,
): Promise<Float32Array> {
  if (pooling !== 'last_token') {
    return (await extract(prefix + text, { pooling, normalize: true })).data;
  }
  // The first releases of Transformers.js 3 lack this pooling.
  const { data, dims } = await extract(prefix + text, { pooling: 'none' });
  return unit(data.subarray(-dims.at(-1)!));
}

/** The mean of the chunks' vectors, by their numbers of tokens, as a unit vector. */
export async function embedText(
  extract: Pipeline,
  text: string,
  reading: TextReading,
  signal?: AbortSignal,
): Promise<Float32Array> {
  const countTokens = (chunk: string): number =>
    extract.tokenizer.encode(reading.prefix + chunk).length;
  const limit = tokenLimit(extract);
  if (countTokens('') >= limit) throw new RangeError('the prefix leaves no room for a text');
  let sum: number[] = [];
  for (const { chunk, tokens } of chunksOf(text, countTokens, limit)) {
    await yieldIfDue(signal);
    const vector = await embedStart(extract, chunk, reading);
    if (chunk === text) return vector;
    sum = Array.from(vector, (value, j) => (sum[j] ?? 0) + tokens * value);
  }
  return unit(Float32Array.from(sum));
}
