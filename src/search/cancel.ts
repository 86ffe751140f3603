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
