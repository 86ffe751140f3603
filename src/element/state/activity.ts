import { following, type CallOptions } from '../../base/call.js';
import type { ActivityName } from '../../model/session.js';

/** Progress appears only after this long, so that quick work does not flicker. */
const DELAY_MS = 150;

/** Progress is announced in steps of at least this. */
const STEP = 0.01;

export interface Activity {
  task: ActivityName;
  fraction: number;
  cancel(): void;
}

/** Follows the work in progress, for a progress bar and its Cancel button. */
export class ActivityTracker {
  /** The work that has lasted long enough to show. A call's selection lies on top of the call. */
  #shown: Activity[] = [];
  readonly #redraw: () => void;
  readonly #announce: (task: ActivityName, fraction: number) => void;

  constructor(redraw: () => void, announce: (task: ActivityName, fraction: number) => void) {
    this.#redraw = redraw;
    this.#announce = announce;
  }

  get current(): Activity | undefined {
    return this.#shown.at(-1);
  }

  async track<T>(
    task: ActivityName,
    given: CallOptions,
    work: (call: CallOptions) => Promise<T>,
  ): Promise<T> {
    const session = following(given.signal ? [given.signal] : []);
    const activity = { task, fraction: 0, cancel: (): void => session.abort() };
    const timer = setTimeout(() => {
      this.#shown.push(activity);
      this.#redraw();
    }, DELAY_MS);
    const onProgress = (fraction: number): void => {
      given.onProgress?.(fraction);
      if (fraction < Math.min(1, activity.fraction + STEP) || activity.fraction === 1) return;
      activity.fraction = fraction;
      if (this.current) this.#redraw();
      this.#announce(task, fraction);
    };
    try {
      return await work({ signal: session.signal, onProgress });
    } finally {
      session.abort();
      clearTimeout(timer);
      this.#shown = this.#shown.filter((each) => each !== activity);
      this.#redraw();
    }
  }
}
