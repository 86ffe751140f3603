import { html, nothing, type TemplateResult } from 'lit';
import type { Mistake } from '../../../features/validation/class-details.js';
import type { ControlStrings } from '../../../locales/en/controls.js';
import type { Label } from '../../../model/label.js';
import { ignoreFailure } from '../../host.js';
import type { Scene } from '../../live-query.js';
import { identify } from '../example.js';
import { labelText, withSymbol } from '../symbols.js';
import { View } from '../view.js';
import type { AnyEvaluation } from './evaluation-panel.js';
import { correctionForm } from './fields.js';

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
export class Mistakes extends View {
  #found?: { list: Mistake[]; base: Scene['base']; optionsVersion: number };

  take(evaluation: AnyEvaluation): void {
    const { state, optionsVersion } = this.session;
    this.#found = { list: worstOf(evaluation), base: state.provenance.base, optionsVersion };
  }

  list(t: ControlStrings, scene: Scene): TemplateResult | typeof nothing {
    const shown = this.#present().slice(0, SHOWN);
    if (shown.length === 0) return nothing;
    const title = scene.range ? t.largestErrors : t.mistakes;
    const line = (mistake: Mistake): TemplateResult => {
      const { name, place } = identify(t, this.session.state, mistake.id);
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

  /** What can be done about the stored example on show, if the user has brought it up. */
  selection(t: ControlStrings, scene: Scene): TemplateResult | typeof nothing {
    const { example: id, chosen } = this.query;
    if (id === undefined || !chosen) return nothing;
    const { state, model } = this.session;
    const mistake = this.#present().find((each) => each.id === id);
    const { name, place } = identify(t, state, id);
    const example = name ? t.namedExample(name, place) : place;
    const label = labelText(model.examples.labelAt(model.examples.rowOf(id)), scene);
    const relabel = (next: Label): void => ignoreFailure(this.session.relabel(id, next));
    return html`<div class="banner selection" tabindex="-1">
      <p>
        ${mistake ? t.mistake(example, label, predictedText(t, mistake, scene)) : t.labelled(example, label)}
      </p>
      ${!mistake || scene.range ? nothing : html`<button @click=${() => relabel(mistake.predicted)}>${t.relabel(labelText(mistake.predicted, scene))}</button>`}
      ${correctionForm({ name: scene.range ? t.otherValue : t.otherLabel, action: t.correct }, scene, relabel)}
      <button @click=${() => ignoreFailure(this.host.remove(id))}>${t.removeExample}</button>
    </div>`;
  }

  #present(): Mistake[] {
    const { state, optionsVersion, model } = this.session;
    const found = this.#found;
    if (found?.base !== state.provenance.base || found.optionsVersion !== optionsVersion) return [];
    return found.list.filter(({ id, label }) => {
      const row = model.examples.rowOf(id);
      return row >= 0 && model.examples.labelAt(row) === label;
    });
  }

  async #show(mistake: Mistake): Promise<void> {
    this.query.takeExample(mistake.id);
    await this.host.updateComplete;
    const root = this.host.renderRoot;
    const selection = root.querySelector<HTMLElement>('.selection');
    selection?.focus({ preventScroll: true });
    for (const part of [root.querySelector('.plot-box'), selection]) {
      part?.scrollIntoView({ block: 'nearest' });
    }
  }
}
