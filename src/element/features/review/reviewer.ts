import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { prepareReview, type Review } from '../../../learn/validation/review.js';
import type { ModelController } from '../../../state/controller.js';
import type { LiveQuery, Scene } from '../../live-query.js';

/** Edits come in bursts, so a review after one waits for a pause of this length. */
const PAUSE_MS = 400;

/** Reviews the model on show in the background. A review stays until the next is ready, so nothing flickers. */
export class Reviewer implements ReactiveController {
  review: Review = {};
  readonly #host: ReactiveControllerHost;
  readonly #controller: ModelController;
  readonly #query: LiveQuery;
  #scene?: Scene;
  #running?: AbortController;

  constructor(host: ReactiveControllerHost, controller: ModelController, query: LiveQuery) {
    this.#host = host;
    this.#controller = controller;
    this.#query = query;
    host.addController(this);
  }

  hostUpdate(): void {
    const { scene } = this.#query;
    if (scene === this.#scene) return;
    const edited =
      scene?.base === this.#scene?.base && scene?.examplesVersion !== this.#scene?.examplesVersion;
    if (scene?.base !== this.#scene?.base) this.review = {};
    this.hostDisconnected();
    this.#scene = scene;
    if (!scene?.features.length) return;
    const { signal } = (this.#running = new AbortController());
    // A failure here is the model's, and the element shows it for the query itself.
    const start = (): void =>
      void this.#look(signal)
        .catch(() => ({}))
        .then((review) => {
          if (signal.aborted) return;
          this.review = review;
          this.#host.requestUpdate();
        });
    setTimeout(() => signal.aborted || start(), edited ? PAUSE_MS : 0);
  }

  hostDisconnected(): void {
    this.#running?.abort();
    this.#scene = undefined;
  }

  async #look(signal: AbortSignal): Promise<Review> {
    return (await this.#controller.peek(prepareReview, signal))();
  }
}
