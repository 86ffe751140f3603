import { lazy } from '../../../base/lazy.js';
import type { Review } from '../../../features/validation/review.js';
import { View, type ViewContext } from '../view.js';

const loadReview = lazy(() => import('../../../features/validation/review.js'));

/** A review waits this long, as edits come in bursts and the map is drawn first. */
const PAUSE_MS = 400;

/** Reviews the model on show in the background. What it found of an earlier model goes at once, as it may no longer be true. */
export class Reviewer extends View {
  #found?: { review: Review; version: number };

  /** It takes either the models of pictures or all others, as each kind has a view of its own. */
  constructor(context: ViewContext, pictures = false) {
    super(context);
    const { host, session } = this;
    this.task({
      args: () => [host.isConnected ? this.currentScene : undefined],
      task: async ([scene], { signal }) => {
        if (!scene?.features.length || scene.pictures !== pictures) return;
        await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
        const { prepareReview } = await loadReview();
        let review: Review = {};
        const steps = await session.peek(
          (run) => prepareReview(run, session.state.provenance.fitted),
          signal,
        );
        for (const step of steps) {
          review = { ...review, ...(await step()) };
          signal.throwIfAborted();
          this.#found = { review, version: scene.version };
          host.requestUpdate();
        }
      },
    });
  }

  get review(): Review {
    return this.#found?.version === this.session.version ? this.#found.review : {};
  }
}
