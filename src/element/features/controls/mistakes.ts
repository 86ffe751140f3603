import { html, nothing, type TemplateResult } from 'lit';
import type { Mistake } from '../../../learn/classification/evaluation.js';
import type { ElementSession } from '../../../state/element-session.js';
import type { FeatureHost } from '../../host.js';
import { identify } from '../../views/example.js';
import { ignoreFailure } from '../../ignore-failure.js';
import { queryRowOf, type LiveQuery, type QueryRow, type Scene } from '../../live-query.js';
import type { ControlStrings } from '../../../locales/en/controls.js';
import { labelText, withSymbol } from '../../views/symbols.js';
import type { AnyEvaluation } from './evaluation-panel.js';

const KEPT = 100;
const SHOWN = 8;

function worstOf(evaluation: AnyEvaluation): Mistake[] {
  if ('mistakes' in evaluation) return evaluation.mistakes.slice(0, KEPT);
  const { ids, actual, predicted } = evaluation.predictions;
  const errors = actual.map((value, i) => Math.abs(value - predicted[i]) || 0);
  let worst: number[] = [];
  let least = 0;
  const trim = (): number[] => (worst = worst.sort((a, b) => errors[b] - errors[a]).slice(0, KEPT));
  errors.forEach((error, i) => {
    if (error > least && worst.push(i) === 2 * KEPT) least = errors[trim()[KEPT - 1]];
  });
  return trim().map((i) => ({
    id: ids[i],
    label: actual[i],
    predicted: predicted[i],
    confidence: NaN,
  }));
}

function predictedText(t: ControlStrings, { predicted }: Mistake, scene: Scene): string {
  return scene.range ? t.amount(predicted as number, scene.range) : labelText(predicted, scene);
}

/** The worst mistakes of the latest evaluation. They outlast edits, so that one after another can be mended. */
export class Mistakes {
  readonly #host: FeatureHost;
  readonly #session: ElementSession;
  readonly #query: LiveQuery;
  #found?: { list: Mistake[]; base: Scene['base']; optionsVersion: number };
  /** It is on show for as long as the query is its row. */
  #selected?: { mistake: Mistake; row: QueryRow };

  constructor(host: FeatureHost, session: ElementSession, query: LiveQuery) {
    this.#host = host;
    this.#session = session;
    this.#query = query;
  }

  take(evaluation: AnyEvaluation): void {
    const { state, optionsVersion } = this.#session;
    this.#found = { list: worstOf(evaluation), base: state.provenance.base, optionsVersion };
    this.#selected = undefined;
  }

  list(t: ControlStrings, scene: Scene): TemplateResult | typeof nothing {
    const shown = this.#present().slice(0, SHOWN);
    if (shown.length === 0) return nothing;
    const title = scene.range ? t.largestErrors : t.mistakes;
    const line = (mistake: Mistake): TemplateResult => {
      const { name, place } = identify(t, this.#session.state, mistake.id);
      return html`<tr>
        <td>${withSymbol(mistake.label, scene)}</td>
        <td>${withSymbol(mistake.predicted, scene, predictedText(t, mistake, scene))}</td>
        ${scene.range ? nothing : html`<td class="number">${t.percent(mistake.confidence)}</td>`}
        <td class="number">
          ${name ? html`<span class="name" title=${name}>${name}</span>` : nothing}
          <button class="link" @click=${() => ignoreFailure(this.#show(mistake))}>${place}</button>
        </td>
      </tr>`;
    };
    return html`<div part="mistakes" class="mistakes">
      <p class="hint">${title}</p>
      <div class="scroll">
        <table aria-label=${title}>
          <thead>
            <tr>
              <th>${t.label}</th>
              <th>${t.prediction}</th>
              ${scene.range ? nothing : html`<th class="number">${t.confidence}</th>`}
              <th class="number">${t.example}</th>
            </tr>
          </thead>
          <tbody>
            ${shown.map(line)}
          </tbody>
        </table>
      </div>
    </div>`;
  }

  /** What can be done about the mistake on show. */
  selection(t: ControlStrings, scene: Scene): TemplateResult | typeof nothing {
    const { mistake, row } = this.#selected ?? {};
    if (!mistake || row !== this.#query.row || !this.#present().includes(mistake)) return nothing;
    const { id, label, predicted } = mistake;
    const { name, place } = identify(t, this.#session.state, id);
    const mend = (relabel: boolean): Promise<void> => {
      this.#selected = undefined;
      this.#host.requestUpdate();
      return relabel ? this.#session.relabel(id, predicted) : this.#host.remove(id);
    };
    return html`<div class="banner selection" tabindex="-1">
      <p>
        ${t.mistake(name ? t.namedExample(name, place) : place, labelText(label, scene), predictedText(t, mistake, scene))}
      </p>
      ${scene.range ? nothing : html`<button @click=${() => ignoreFailure(mend(true))}>${t.relabel(labelText(predicted, scene))}</button>`}
      <button @click=${() => ignoreFailure(mend(false))}>${t.removeExample}</button>
    </div>`;
  }

  #present(): Mistake[] {
    const { state, optionsVersion, model } = this.#session;
    const found = this.#found;
    if (found?.base !== state.provenance.base || found.optionsVersion !== optionsVersion) return [];
    return found.list.filter(({ id, label }) => {
      const row = model.examples.rowOf(id);
      return row >= 0 && model.examples.labelAt(row) === label;
    });
  }

  async #show(mistake: Mistake): Promise<void> {
    const row = queryRowOf(await this.#host.examples({ ids: mistake.id }));
    this.#selected = { mistake, row };
    this.#query.setRow(row);
    await this.#host.updateComplete;
    const root = this.#host.renderRoot;
    const selection = root.querySelector<HTMLElement>('.selection');
    selection?.focus({ preventScroll: true });
    for (const part of [root.querySelector('.plot-box'), selection]) {
      part?.scrollIntoView({ block: 'nearest' });
    }
  }
}
