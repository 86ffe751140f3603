/** Reads what a caller gives beside the rows. A payload is held as JSON text, so nothing can change it afterwards. */
import { knnError } from '../../base/error.js';
import { checkPayloadTotal, MAX_PAYLOAD, MAX_SAMPLE_WEIGHT } from '../../base/limits.js';
import { inBlocks } from '../../base/scheduling.js';
import { isSampleWeight, type JsonTexts } from '../examples/fields.js';
import { modelError } from '../messages.js';

/** JSON would drop or change anything else without a word. */
function isJson(value: unknown): boolean {
  if (typeof value !== 'object') {
    return ['string', 'boolean'].includes(typeof value) || Number.isFinite(value);
  }
  const plain =
    Object.prototype.toString.call(value) === '[object Object]' && !('toJSON' in value!);
  return value === null || plain || Array.isArray(value);
}

function textOf(payload: unknown, row: number): string | undefined {
  let size = 0;
  function check(this: Record<string, unknown>, key: string, value: unknown): unknown {
    const given = this[key];
    if (given === undefined ? Array.isArray(this) : !isJson(given)) {
      throw modelError('invalidPayload', { row, value: given });
    }
    // It stops early, as parts that are shared can make a small object a huge text.
    size += 1 + (typeof value === 'string' ? value.length : 0);
    if (size > MAX_PAYLOAD) throw knnError('payloadTooLarge', { row, limit: MAX_PAYLOAD });
    return value;
  }
  let text: string | undefined;
  try {
    text = JSON.stringify(payload, check);
  } catch (error) {
    // It contains itself, or is nested too deeply.
    throw 'code' in (error as Error)
      ? error
      : modelError('invalidPayload', { row, value: payload });
  }
  if (text?.length > MAX_PAYLOAD) throw knnError('payloadTooLarge', { row, limit: MAX_PAYLOAD });
  return text;
}

export async function payloadTextsOf(
  count: number,
  at: (row: number) => unknown,
  signal?: AbortSignal,
): Promise<JsonTexts> {
  const texts: JsonTexts = [];
  let size = 0;
  await inBlocks(count, 4096, { signal }, (start, end) => {
    for (let row = start; row < end; row++) {
      size += (texts[row] = textOf(at(row), row))?.length ?? 0;
    }
    checkPayloadTotal(size);
  });
  return texts;
}

export function readPayloads(
  payloads: readonly unknown[],
  rows: number,
  signal?: AbortSignal,
): Promise<JsonTexts> {
  if (payloads.length !== rows) {
    throw modelError('wrongPayloadCount', { payloads: payloads.length, rows });
  }
  return payloadTextsOf(rows, (row) => payloads[row], signal);
}

export async function readSampleWeights(
  given: ArrayLike<number>,
  rows: number,
  signal?: AbortSignal,
): Promise<Float64Array> {
  if (given.length !== rows) {
    throw modelError('wrongSampleWeightCount', { weights: given.length, rows });
  }
  const weights = new Float64Array(rows);
  await inBlocks(rows, 1, { signal }, (start, end) => {
    for (let row = start; row < end; row++) {
      if (!isSampleWeight(given[row])) {
        throw modelError('invalidSampleWeight', {
          row,
          value: given[row],
          limit: MAX_SAMPLE_WEIGHT,
        });
      }
      weights[row] = given[row];
    }
  });
  return weights;
}
