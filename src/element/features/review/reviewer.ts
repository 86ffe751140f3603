import { initialState, Task } from '@lit/task';
import type { LitElement } from 'lit';
import { prepareReview, type Review } from '../../../learn/validation/review.js';
import type { ModelController } from '../../../state/controller.js';
import type { LiveQuery, Scene } from '../../live-query.js';

/** Edits come in bursts, so a review after one waits for a pause of this length. */
const PAUSE_MS = 400;

/** Reviews the model on show in the background. A review stays until the next is ready, so nothing flickers. */
export class Reviewer {
  readonly #query: LiveQuery;
  readonly #task: Task<[Scene | undefined], { review: Review; scene: Scene }>;

  constructor(host: LitElement, controller: ModelController, query: LiveQuery) {
    let previous: Scene | undefined;
    this.#query = query;
    // A failure is ignored here: the element shows the same one for the query.
    this.#task = new Task(host, {
      args: () => [host.isConnected ? query.scene : undefined],
      task: async ([scene], { signal }) => {
        const edited =
          scene?.base === previous?.base && scene?.examplesVersion !== previous?.examplesVersion;
        previous = scene;
        if (!scene?.features.length) return initialState;
        await new Promise((resolve) => setTimeout(resolve, edited ? PAUSE_MS : 0));
        const finish = await controller.peek(prepareReview, signal);
        return { review: await finish(), scene };
      },
    });
  }

  get review(): Review {
    const { value } = this.#task;
    return value && value.scene.base === this.#query.scene?.base ? value.review : {};
  }
}
