import { html, nothing, type TemplateResult } from 'lit';
import type { Classification, Verdict } from '../../estimators/answers.js';
import type { Strings } from '../locales/en.js';
import { amount, percent, short } from './format.js';
import { colourOf, withSymbol, type Palette } from './symbols.js';

const SHOWN_CLASSES = 5;
const SHOWN_NEIGHBORS = 100;

function probabilities(t: Strings, result: Classification, palette: Palette): TemplateResult {
  const all = result.probabilities;
  const shown =
    all.length <= SHOWN_CLASSES
      ? all
      : all.slice(0, SHOWN_CLASSES).filter(({ probability }) => probability > 0);
  const hidden = all.filter(({ probability }) => probability > 0).length - shown.length;
  return html`<ul part="probabilities" class="probabilities" aria-label=${t.probabilities}>
      ${shown.map(
        ({ label, probability }) =>
          html`<li>
            ${withSymbol(label, palette)}
            <svg class="bar ${colourOf(palette.classes.indexOf(label))}" aria-hidden="true">
              <rect width="${100 * probability}%" height="100%" rx="4"></rect>
            </svg>
            <span class="number">${percent(probability)}</span>
          </li>`,
      )}
    </ul>
    ${hidden > 0 ? html`<p class="hint">${t.more(hidden)}</p>` : nothing}`;
}

/** A prediction in words, and how far its voters agree. */
export function verdictTexts(
  t: Strings,
  { label, confidence, range }: Verdict,
  palette: Palette,
): [string, string] {
  if (!range) return [String(label), t.ofVote(percent(confidence))];
  const [value, low, high] = [label as number, ...range].map((each) =>
    amount(each, palette.range ?? range),
  );
  return [value, t.neighborRange(low, high)];
}

export interface PredictionView {
  result?: Classification;
  palette: Palette;
  /** Whether an input holds no number. */
  incomplete: boolean;
  /** Whether a newer result is on its way. */
  outdated: boolean;
}

export function prediction(
  t: Strings,
  { result, palette, incomplete, outdated }: PredictionView,
): TemplateResult {
  const [text, agreement] = result ? verdictTexts(t, result, palette) : [];
  const body = !result
    ? html`<p class="verdict none">${incomplete ? t.incomplete : '–'}</p>`
    : result.label === null
      ? html`<p part="label" class="verdict none">${t.noVoters}</p>`
      : html`<p class="verdict">
            <strong part="label">${withSymbol(result.label, palette, text)}</strong>
            <span class="hint">${agreement}</span>
          </p>
          ${result.range ? nothing : probabilities(t, result, palette)}`;
  return html`<div part="prediction" class="prediction" aria-busy=${outdated}>
    <p class="heading">${t.prediction}</p>
    ${body}
  </div>`;
}

export function announcement(t: Strings, result: Classification, palette: Palette): string {
  return result.label === null ? t.noVoters : t.announce(...verdictTexts(t, result, palette));
}

export function neighbors(t: Strings, result: Classification, palette: Palette): TemplateResult {
  const title = t.neighbors(result.neighbors.length);
  const weighted = result.neighbors.some(({ weight }) => weight !== 1);
  const hidden = result.neighbors.length - SHOWN_NEIGHBORS;
  return html`<div part="neighbors">
    <p class="heading">${title}</p>
    <div class="scroll neighbors" tabindex="0" role="group" aria-label=${title}>
      <table>
        <thead>
          <tr>
            <th>${t.label}</th>
            <th class="number">${t.id}</th>
            <th class="number">${t.distance}</th>
            ${weighted ? html`<th class="number">${t.weight}</th>` : nothing}
          </tr>
        </thead>
        <tbody>
          ${result.neighbors.slice(0, SHOWN_NEIGHBORS).map(
            ({ id, label, distance, weight }) =>
              html`<tr>
                <td>${withSymbol(label, palette)}</td>
                <td class="number">${id}</td>
                <td class="number">${short(distance)}</td>
                ${weighted ? html`<td class="number">${short(weight)}</td>` : nothing}
              </tr>`,
          )}
        </tbody>
      </table>
    </div>
    ${hidden > 0 ? html`<p class="hint">${t.more(hidden)}</p>` : nothing}
    ${result.tied > 0 ? html`<p class="hint">${t.tied(result.tied)}</p>` : nothing}
  </div>`;
}
