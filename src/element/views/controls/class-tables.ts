/** An evaluation by class. */
import { html, nothing, type TemplateResult } from 'lit';
import type { Evaluation } from '../../../features/validation/class-details.js';
import type { ControlStrings } from '../../../locales/en/controls.js';
import { withSymbol, type Palette } from '../symbols.js';

const MATRIX_CLASSES = 60;
const LISTED_CLASSES = 200;

export function confusionMatrix(
  t: ControlStrings,
  { classes, confusion, perClass }: Evaluation,
  palette: Palette,
): TemplateResult {
  if (classes.length > MATRIX_CLASSES) return html`<p class="hint">${t.tooManyClasses}</p>`;
  const cell = (count: number, actual: number, predicted: number): TemplateResult => {
    const kind = count === 0 ? 'zero' : actual === predicted ? 'right' : 'wrong';
    return html`<td class=${kind} .style=${`--_knn-share:${count / perClass[actual].support}`}>
      ${t.number(count)}
    </td>`;
  };
  return html`<p class="hint" id="confusion">${t.confusion}</p>
    <div class="scroll tall" tabindex="0" role="group" aria-labelledby="confusion">
      <table class="confusion">
        <thead>
          <tr>
            <th>${t.actual}</th>
            ${classes.map((label) => html`<th scope="col">${withSymbol(label, palette)}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${confusion.map(
            (row, actual) =>
              html`<tr>
                <th scope="row">${withSymbol(classes[actual], palette)}</th>
                ${row.map((count, predicted) => cell(count, actual, predicted))}
              </tr>`,
          )}
        </tbody>
      </table>
    </div>`;
}

export function byClass(
  t: ControlStrings,
  { classes, perClass }: Evaluation,
  palette: Palette,
): TemplateResult {
  return html`<div class="scroll tall" tabindex="0" role="group" aria-label=${t.perClass}>
      <table>
        <thead>
          <tr>
            <th>${t.label}</th>
            <th class="number">${t.precision}</th>
            <th class="number">${t.recall}</th>
            <th class="number">${t.support}</th>
          </tr>
        </thead>
        <tbody>
          ${perClass.slice(0, LISTED_CLASSES).map(
            ({ label, precision, recall, support }) =>
              html`<tr>
                <th scope="row">${withSymbol(label, palette)}</th>
                <td class="number">${t.percent(precision, 1)}</td>
                <td class="number">${t.percent(recall, 1)}</td>
                <td class="number">${t.number(support)}</td>
              </tr>`,
          )}
        </tbody>
      </table>
    </div>
    ${classes.length > LISTED_CLASSES ? html`<p class="hint">${t.more(classes.length - LISTED_CLASSES)}</p>` : nothing}`;
}
