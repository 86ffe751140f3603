/** The options that one call takes for itself, in its last argument. */
import { CALL_RULES, readCall, type CallOptions } from '../base/call.js';
import { BOOLEAN, checkOptions, type Rule } from '../base/check-options.js';
import { knnError } from '../base/error.js';
import { inBlocks } from '../base/scheduling.js';
import type { ExampleOptions } from './input/read-input.js';
import { isList } from './input/read-rows.js';
import type { Run } from './run.js';
import { isLabel } from './label.js';

export interface FilterOptions extends CallOptions {
  /** Only the examples that pass are searched. It is called once for each, with a payload that is frozen. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- Only the caller knows its payloads' shape.
  filter?: ((id: number, payload: any) => unknown) | null;
  /** A cell that the model cannot read counts as missing, with a warning and no error. */
  lenient?: boolean;
}

export interface SearchOptions extends FilterOptions {
  /** For this call alone. */
  k?: number;
}

export const FILTER_RULES = { ...CALL_RULES, filter: CALL_RULES.onProgress, lenient: BOOLEAN };

export const SEARCH_RULES = {
  ...FILTER_RULES,
  k: ['count', (k) => Number.isInteger(k) && (k as number) > 0] as Rule,
};

export const PAYLOAD_RULES = { ...CALL_RULES, payloads: ['payloads', Array.isArray] as Rule };

export const EXAMPLE_RULES = {
  ...PAYLOAD_RULES,
  sampleWeights: ['sampleWeights', isList] as Rule,
  group: ['group', isLabel] as Rule,
};

/** Checks a last argument. Gives its signal and listener, and the rest. */
export function readLastArgument<Options extends SearchOptions | ExampleOptions>(
  given: Options | null | undefined,
  rules: Record<string, Rule>,
): [CallOptions, Omit<Options, keyof CallOptions>] {
  if (given === undefined || given === null) return [{}, {} as Options];
  checkOptions<object>(given, rules);
  const { signal, onProgress, ...rest } = given;
  return [readCall({ signal, onProgress }), rest];
}

async function passing(
  { model: { examples }, call: { signal } }: Run,
  filter: NonNullable<FilterOptions['filter']>,
): Promise<Run['passing']> {
  const { cells, fields } = examples;
  const mask = new Uint8Array(cells.count);
  let size = 0;
  await inBlocks(cells.count, fields.payload ? 256 : 16, { signal }, (start, end) => {
    for (let row = start; row < end; row++) {
      const verdict = cells.has(row) && filter(fields.id[row], examples.frozenPayloadAt(row));
      // A promise would let every example pass.
      if (verdict instanceof Promise) {
        throw knnError('invalidOption', { name: 'filter', value: filter, expected: 'filter' });
      }
      size += mask[row] = Number(!!verdict);
    }
  });
  return { mask, size };
}

export async function withSearchOptions(
  run: Run,
  { k = run.options.k, filter, lenient }: SearchOptions,
): Promise<Run> {
  return {
    ...run,
    lenient,
    options: { ...run.options, k },
    passing: filter ? await passing(run, filter) : undefined,
  };
}
