/** Shows a pretrained model's download and work, and lets the user stop and resume them. It loads when an embedder is set. */
import { html, type ReactiveController, type TemplateResult } from 'lit';
import { pretrained } from '../../features/embedder/pretrained.js';
import type { Strings } from '../../locales/en/element.js';
import { withEmbedder } from '../../locales/en/embedder.js';
import { progress } from './status.js';
import { View, type ViewContext } from './view.js';

export class EmbedderStatus extends View implements ReactiveController {
  /** The session's version when the user stopped it. */
  #stoppedAt?: number;

  constructor(context: ViewContext) {
    super(context);
    this.host.addController(this);
  }

  hostConnected(): void {
    pretrained().addEventListener('change', this.redraw);
  }

  hostDisconnected(): void {
    pretrained().removeEventListener('change', this.redraw);
  }

  /** Other examples or options, or an answer to the page's own call, end the pause. */
  hostUpdate(): void {
    if (this.session.version !== this.#stoppedAt || this.query.answer) this.query.paused = false;
  }

  /** Nothing unless the embedder is at work or was stopped. */
  render(strings: Strings): TemplateResult | undefined {
    const [t, session] = [withEmbedder(strings), this.session];
    const { activity, requested } = session;
    const load = [...pretrained().loads].find(({ ids }) => ids.has(requested.embedder!.id));
    if (load) {
      const { loaded, total } = load;
      const megabytes = (bytes: number): string => t.fixed(bytes / 1e6, 1);
      // Of a file that states no size, Transformers.js gives what has come as its total.
      const known = loaded < total && total < Infinity;
      const text =
        loaded > 0
          ? t.loadingModel(megabytes(loaded), known ? megabytes(total) : undefined)
          : t.preparingModel;
      return progress(t, text, known ? loaded / total : undefined, () => this.#stop(load));
    }
    if (activity?.task === 'embed') {
      return progress(t, t.tasks.embed, activity.fraction, () => this.#stop(activity));
    }
    if (activity || !this.query.paused) return undefined;
    return html`<div part="notice" class="banner" role="status">
      <p>${t.embedderStopped}</p>
      <button @click=${() => session.retry()}>${t.resume}</button>
    </div>`;
  }

  /** The query on show would start the work again at once, so it pauses. */
  #stop(work: { cancel(): void }): void {
    this.#stoppedAt = this.session.version;
    Object.assign(this.query, { paused: this.host.size > 0, answer: undefined });
    work.cancel();
  }
}
