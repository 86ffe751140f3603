import { html, nothing, type TemplateResult } from 'lit';
import type { Classification } from '../../../model/answers.js';
import type { Verdict } from '../../../model/vote/voters.js';
import type { Strings } from '../../../locales/en/element.js';
import { colourOf, labelText, withSymbol, type Palette } from '../symbols.js';

const SHOWN_CLASSES = 5;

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
            <svg class="bar ${colourOf(palette.slots.indexOf(label))}" aria-hidden="true">
              <rect width="${100 * probability}%" height="100%" rx="4"></rect>
            </svg>
            <span class="number">${t.percent(probability)}</span>
          </li>`,
      )}
    </ul>
    ${hidden > 0 ? html`<p class="hint">${t.more(hidden)}</p>` : nothing}`;
}

/** A prediction in words, and how sure it is. */
export function verdictTexts(
  t: Strings,
  { label, confidence, range, interval }: Verdict,
  palette: Palette,
): [string, string] {
  if (!range) {
    return [
      labelText(label!, palette),
      (palette.calibrated ? t.likely : t.ofVote)(t.percent(confidence)),
    ];
  }
  const bounded = interval?.every(Number.isFinite);
  const [value, low, high] = [label as number, ...(bounded ? interval! : range)].map((each) =>
    t.amount(each, palette.range ?? range),
  );
  return [value, (bounded ? t.between : t.neighborRange)(low, high)];
}

interface PredictionView {
  result?: Classification;
  palette: Palette;
  /** Why there is no result, where that is known. */
  lack?: string;
  /** Whether a newer result is on its way. */
  outdated: boolean;
  /** How far to trust it, and how it was made if that is unusual. */
  notes: string[];
}

export function prediction(
  t: Strings,
  { result, palette, lack = '–', outdated, notes }: PredictionView,
): TemplateResult {
  const [text, agreement] = result ? verdictTexts(t, result, palette) : [];
  const body = !result
    ? html`<p class="verdict none">${lack}</p>`
    : result.label === null
      ? html`<p part="label" class="verdict none">${result.unknown ? t.unknown : t.noVoters}</p>`
      : html`<p class="verdict">
            <strong part="label">${withSymbol(result.label, palette, text)}</strong>
            <span class="hint">${agreement}</span>
          </p>
          ${result.range ? nothing : probabilities(t, result, palette)}`;
  const trust = notes.filter(Boolean).join(' ');
  return html`<div part="prediction" class="prediction" aria-busy=${outdated}>
    <p class="heading">${t.prediction}</p>
    ${body} ${trust ? html`<p part="trust" class="hint trust">${trust}</p>` : nothing}
  </div>`;
}

export function announcement(
  t: Strings,
  result: Classification,
  palette: Palette & { pictures: boolean },
): string {
  // A camera's confidence changes too often to be read out.
  if (palette.pictures && result.label !== null) return verdictTexts(t, result, palette)[0];
  return result.unknown
    ? t.unknown
    : result.label === null
      ? t.noVoters
      : t.announce(...verdictTexts(t, result, palette));
}
