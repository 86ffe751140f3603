import { html, nothing, type TemplateResult } from 'lit';
import type { Label } from '../../table/label.js';
import type { Strings } from '../locales/en.js';
import { percent } from '../views/format.js';
import { errorMessage } from '../views/status.js';
import { withSymbol } from '../views/symbols.js';
import { fileButton, saveAs } from './files.js';
import type { Outcome } from './panel-task.js';
import { predictionsCsv, type Predictions } from './predictions.js';

const SHOWN_ROWS = 8;
const SHOWN_COLUMNS = 12;

function preview(t: Strings, { table, verdicts }: Predictions, classes: Label[]): TemplateResult {
  return html`<div class="scroll" tabindex="0" role="group" aria-label=${t.predictTitle}>
    <table class="preview">
      <thead>
        <tr>
          <th>${t.prediction}</th>
          <th>${t.confidence}</th>
          ${table.columns.slice(0, SHOWN_COLUMNS).map((name) => html`<th>${name}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${verdicts.slice(0, SHOWN_ROWS).map(
          ({ label, confidence }, row) =>
            html`<tr>
              <td><strong>${label === null ? '–' : withSymbol(label, classes)}</strong></td>
              <td>${percent(confidence)}</td>
              ${table
                .row(row)
                .slice(0, SHOWN_COLUMNS)
                .map((cell) => html`<td>${cell}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
}

export interface BatchView {
  classes: Label[];
  /** How many rows of the model's own table have no label. */
  unlabelled: number;
  onUnlabelled(): void;
  onFile(file: File): void;
}

export function batchPanel(
  t: Strings,
  { result, error }: Outcome<Predictions>,
  { classes, unlabelled, onUnlabelled, onFile }: BatchView,
): TemplateResult {
  return html`<div part="batch" class="panel wide">
    <div class="panel-head">
      <div>
        <p class="title">${t.predictTitle}</p>
        <p class="hint">${t.predictHint}</p>
      </div>
      <div class="row">
        ${unlabelled > 0 ? html`<button @click=${onUnlabelled}>${t.classifyUnlabelled(unlabelled)}</button>` : nothing}
        ${fileButton(t.classifyFile, 'queries', false, onFile)}
      </div>
    </div>
    ${error ? errorMessage(t, error) : nothing}
    <div class="panel-head">
      <p aria-live="polite">
        ${result ? t.classified(result.verdicts.length, SHOWN_ROWS) : nothing}
      </p>
      ${result ? html`<button class="primary" @click=${async () => saveAs(await predictionsCsv(result), 'predictions.csv')}>${t.download}</button>` : nothing}
    </div>
    ${result ? preview(t, result, classes) : nothing}
  </div>`;
}
