import { following, type CallOptions } from '../core/call.js';
import type { Task } from './events.js';

/** Progress appears only after this long, so that quick work does not flicker. */
const DELAY_MS = 150;

/** Progress is announced in steps of at least this. */
const STEP = 0.01;

export interface Activity {
  task: Task;
  fraction: number;
  cancel(): void;
}

/** Follows the work in progress, for a progress bar and its Cancel button. */
export class ActivityTracker {
  /** Set only while work has lasted long enough to show. */
  current?: Activity;
  readonly #redraw: () => void;
  readonly #announce: (task: Task, fraction: number) => void;

  constructor(redraw: () => void, announce: (task: Task, fraction: number) => void) {
    this.#redraw = redraw;
    this.#announce = announce;
  }

  async track<T>(
    task: Task,
    given: CallOptions,
    work: (call: CallOptions) => Promise<T>,
  ): Promise<T> {
    const controller = following(given.signal ? [given.signal] : []);
    const activity = { task, fraction: 0, cancel: (): void => controller.abort() };
    const timer = setTimeout(() => {
      this.current = activity;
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
      return await work({ signal: controller.signal, onProgress });
    } finally {
      controller.abort();
      clearTimeout(timer);
      this.current = undefined;
      this.#redraw();
    }
  }
}
