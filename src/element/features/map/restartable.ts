/** Work that restarts whenever its inputs, summed up in a key, change. */
export class Restartable {
  #key?: string;
  #controller?: AbortController;

  run(key: string, work: (signal: AbortSignal) => Promise<void>, onError: () => void): void {
    if (key === this.#key) return;
    this.stop();
    this.#key = key;
    const { signal } = (this.#controller = new AbortController());
    work(signal).catch(() => signal.aborted || onError());
  }

  stop(): void {
    this.#controller?.abort();
    this.#key = undefined;
  }
}
