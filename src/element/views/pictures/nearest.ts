/** The pictures that are nearest to the one on show. */
import { html, nothing, type TemplateResult } from 'lit';
import type { PictureStrings } from '../../../locales/en/pictures.js';
import { asNeighbors } from '../../../model/answers.js';
import { asGiven } from '../../../model/input/read-input.js';
import type { Label } from '../../../model/label.js';
import { predict } from '../../../model/prediction.js';
import type { Run } from '../../../model/run.js';
import type { Answer, Scene } from '../../live-query.js';
import { withSymbol } from '../symbols.js';
import { View } from '../view.js';
import { painted } from './parts.js';

const SHOWN = 5;

interface Near {
  label: Label;
  text: string;
  votes: boolean;
}

export class NearestPictures extends View {
  readonly #task = this.task({
    args: () => [this.query.scene?.pictures ? this.query.answer : undefined],
    task: async ([answer]) => (answer ? this.session.peek((run) => this.#find(run, answer)) : []),
  });

  render(t: PictureStrings, scene: Scene): TemplateResult | typeof nothing {
    const found = this.#task.value;
    if (!found?.length) return nothing;
    return html`<div part="neighbors">
      <p class="heading">${t.nearestPictures}</p>
      <ol class="nearest">
        ${found.map(({ label, text, votes }) => html`<li class=${votes ? '' : 'faint'}>${painted(text)}${withSymbol(label, scene)}</li>`)}
      </ol>
      ${found.at(-1)!.votes ? nothing : html`<p class="hint">${t.noVote}</p>`}
    </div>`;
  }

  async #find(run: Run, { version, searched, passing, result }: Answer): Promise<Near[]> {
    if (version !== this.session.version) return [];
    const { examples } = run.model;
    const options = { ...run.options, k: Math.min(SHOWN, examples.size) };
    const { ids } = await predict({ ...run, options, passing }, asGiven(searched), asNeighbors);
    return Array.from(ids, (id, i) => ({
      label: examples.labelAt(examples.rowOf(id)),
      text: examples.fields.raw![examples.rowOf(id)][0],
      votes: i < result.neighbors.length + result.tied,
    }));
  }
}
