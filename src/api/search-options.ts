/** The options that one search takes for itself: its own k, a filter, and leniency. */
import { BOOLEAN, CHECKED_LATER, checkOptions } from '../core/check-options.js';
import { knnError } from '../core/error.js';
import type { Payload } from '../dataset/examples.js';
import { CALL_RULES, readCall, type CallOptions } from '../core/call.js';
import { inBlocks } from '../core/scheduling.js';
import type { Run } from '../learn/run.js';

export interface FilterOptions extends CallOptions {
  /** Only the examples that pass are searched. It is called once for each, with a payload that is frozen. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- Only the caller knows its payloads' shape.
  filter?: ((id: number, payload: any) => unknown) | null;
  /** A cell that the model cannot read is a gap with a warning, and no error. */
  lenient?: boolean;
}

export interface SearchOptions extends FilterOptions {
  /** For this call alone. */
  k?: number;
}

async function narrowed(run: Run, filter: NonNullable<FilterOptions['filter']>): Promise<Run> {
  const { examples } = run.model;
  const { corpus, ids } = examples;
  const mask = new Uint8Array(corpus.count);
  let size = 0;
  await inBlocks(
    corpus.count,
    examples.payloads ? 256 : 16,
    { signal: run.call.signal },
    (start, end) => {
      for (let row = start; row < end; row++) {
        const verdict =
          corpus.has(row) && filter(ids[row], examples.sharedPayloadAt(row) as Payload);
        // A promise would let every example pass.
        if (verdict instanceof Promise) {
          throw knnError('invalidOption', { name: 'filter', value: filter, expected: 'filter' });
        }
        size += mask[row] = Number(!!verdict);
      }
    },
  );
  return { ...run, passing: { mask, size } };
}

/** Checks a search's last argument. Gives its call, and `work` as it is to be run under the rest. */
export function scoped<T>(
  given: SearchOptions | null | undefined,
  work: (run: Run) => Promise<T>,
  takesK = true,
): [CallOptions, (run: Run) => Promise<T>] {
  const rules = {
    ...CALL_RULES,
    filter: CALL_RULES.onProgress,
    lenient: BOOLEAN,
    ...(takesK && { k: CHECKED_LATER }),
  };
  checkOptions<object>(given ?? {}, rules);
  const { k, filter, lenient, ...call } = given ?? {};
  if (k !== undefined && (typeof k !== 'number' || !(Number.isInteger(k) && k > 0))) {
    throw knnError('invalidOption', { name: 'k', value: k, expected: 'count' });
  }
  return [
    readCall(call),
    async (run) => {
      const own = { ...run, lenient, options: { ...run.options, k: k ?? run.options.k } };
      return work(filter ? await narrowed(own, filter) : own);
    },
  ];
}
