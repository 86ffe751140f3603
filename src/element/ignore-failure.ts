/** For a call that the user started: the element has already shown and announced its failure. */
export function ignoreFailure(call: Promise<unknown>): void {
  call.catch(() => {});
}
