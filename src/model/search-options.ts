/** The options that one call takes for itself, in its last argument. */
import { CALL_RULES, readCall, type CallOptions } from '../base/call.js';
import { BOOLEAN, checkOptions, type Rule } from '../base/check-options.js';
import { lazy } from '../base/lazy.js';
import type { ExampleOptions } from './input/read-input.js';
import { isList } from './input/read-rows.js';
import { isLabel } from './label.js';
import type { Run } from './run.js';

const loadFilter = lazy(() => import('./filter.js'));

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

export async function withSearchOptions(
  run: Run,
  { k = run.options.k, filter, lenient }: SearchOptions,
): Promise<Run> {
  return {
    ...run,
    lenient,
    options: { ...run.options, k },
    passing: filter ? await (await loadFilter(run.call.signal)).passing(run, filter) : undefined,
  };
}
