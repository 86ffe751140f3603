/** The `{ signal, onProgress }` that a caller gives to a long call. */
import { checkOptions, type Rule } from './check-options.js';
import { worded } from './error.js';

export interface CallOptions {
  signal?: AbortSignal;
  /** Receives the finished fraction, from 0 to 1. */
  onProgress?: (fraction: number) => void;
}

/** As in `fetch`, `null` stands for none. A signal may come from another frame, so its shape decides. */
export const CALL_RULES: Record<keyof CallOptions, Rule> = {
  signal: ['signal', (value) => value === null || 'throwIfAborted' in Object(value)],
  onProgress: ['function', (value) => value === null || typeof value === 'function'],
};

/** A controller that also aborts when one of `signals` does. Until it is aborted, they hold on to it. */
export function following(signals: AbortSignal[]): AbortController {
  const own = new AbortController();
  for (const signal of signals) {
    const follow = (): void => own.abort(signal.reason);
    if (signal.aborted) follow();
    else signal.addEventListener('abort', follow, { signal: own.signal });
  }
  return own;
}

/**
 * Checks a call's last argument. Some calls also take these two among their other `options`, and
 * then each of the signals cancels and each of the listeners hears.
 */
export function readCall(call?: CallOptions | null, options?: CallOptions | null): CallOptions {
  const parts = [call ?? {}, { signal: options?.signal, onProgress: options?.onProgress }];
  for (const part of parts) checkOptions(part, CALL_RULES);
  const signals = parts.flatMap(({ signal }) => signal ?? []);
  const listeners = new Set(parts.flatMap(({ onProgress }) => onProgress ?? []));
  return {
    signal: signals.length > 1 ? following(signals).signal : signals[0],
    onProgress:
      listeners.size > 0 ? (fraction) => listeners.forEach((hear) => hear(fraction)) : undefined,
  };
}

/** The options for the part of a call that fills its progress from `from` to `to`. */
export function subProgress(
  { signal, onProgress }: CallOptions,
  from: number,
  to: number,
): CallOptions {
  return { signal, onProgress: onProgress && ((part) => onProgress(from + part * (to - from))) };
}

/**
 * Runs the part of a call that changes nothing, with progress that never falls and ends at 1. The
 * caller's listener may throw or cancel even at 1, so a change must wait until this has resolved.
 */
export async function withProgress<T>(
  { signal, onProgress }: CallOptions,
  work: (call: CallOptions) => T | Promise<T>,
): Promise<T> {
  let reached = 0;
  const report = (fraction: number): void => {
    if (fraction > reached && fraction < 1) onProgress?.((reached = fraction));
  };
  signal?.throwIfAborted();
  try {
    const result = await work({ signal, onProgress: onProgress && report });
    onProgress?.(1);
    signal?.throwIfAborted();
    return result;
  } catch (error) {
    throw await worded(error);
  }
}

/**
 * The default reason of an abort is a new exception, whose stack keeps every `this` of the calls in
 * progress alive. An index may outlive a search and still hold its signal, and would then keep the searcher
 * that is meant to free it. This one was made with no search on the stack.
 */
const NO_LONGER_NEEDED = new DOMException('The result is no longer needed.', 'AbortError');

/** Stops work whose result nobody waits for. */
export function cancel(controller: AbortController): void {
  controller.abort(NO_LONGER_NEEDED);
}
