/** What the model has chosen and learned, and what a review finds doubtful. */
import { html, nothing, type TemplateResult } from 'lit';
import type { Importance } from '../../../features/validation/importances.js';
import type { Review, Score } from '../../../features/validation/review.js';
import type { ExplanationStrings } from '../../../locales/en/explanation.js';
import { keepsUnits } from '../../../model/in-force.js';
import type { Scene } from '../../live-query.js';

const SHOWN_FEATURES = 5;

function scoreText(t: ExplanationStrings, { measure }: Score, score: number, more = 0): string {
  return t.measures[measure](measure === 'r2' ? t.fixed(score, 2 + more) : t.percent(score, more));
}

export function reviewLines(t: ExplanationStrings, { dominant, score }: Review): string[] {
  const lines: string[] = [];
  if (score?.time) lines.push(t.byTime(score.time, scoreText(t, score, score.score)));
  if (score?.poor) {
    const baseline = score.measure === 'r2' ? undefined : t.percent(score.baseline);
    lines.push(t.noBetter(scoreText(t, score, score.score), baseline));
  }
  if (dominant) lines.push(t.dominant(dominant.name, t.percent(dominant.share)));
  return lines;
}

/** `validated` is the model's cross-validated score, once that is known. */
function sentence(
  t: ExplanationStrings,
  { requested, options: { k, scale }, selection, editedSince, features }: Scene,
  validated?: Score,
): string {
  const onlyText = features.every(({ kind }) => kind === 'freeText');
  const unlearned = onlyText ? t.plainText : t.scalings.none;
  const parts = [
    ...(requested.k === 'auto' ? [`k = ${k}`] : []),
    ...(requested.scale === 'auto' ? [scale === 'none' ? unlearned : t.scalings[scale]] : []),
  ];
  if (parts.length === 0 || !selection) return '';
  if (selection.cancelled) return t.choiceCancelled(parts);
  if (!validated) return (editedSince ? t.chosenEarlier : t.chosenByTrial)(parts);
  const { score, unscaled, sample } = validated;
  // Two close scores get a digit more, to tell them apart.
  const more = Number(Math.abs(score - unscaled!) < 0.01);
  const text = scoreText(t, validated, score, more);
  const rival =
    unscaled !== undefined
      ? t.against(scoreText(t, validated, unscaled, more), unlearned)
      : requested.scale === 'auto' && !keepsUnits(requested) && !onlyText
        ? t.noGain
        : '';
  const sentences = editedSince
    ? [t.chosenEarlier(parts), t.scoreNow(text)]
    : [t.chosen(parts, text, rival)];
  return [...sentences, ...(sample ? [t.onSample(sample)] : [])].join(' ');
}

function importanceBars(
  t: ExplanationStrings,
  { range }: Scene,
  importances: Importance[],
): TemplateResult {
  const most = Math.max(importances[0].importance, 1e-9);
  const line = ({ feature, importance }: Importance): TemplateResult => {
    const loss = Math.max(0, importance);
    return html`<li>
      <span class="labelled"><span title=${feature}>${feature}</span></span>
      <svg class="bar c0" aria-hidden="true">
        <rect width="${(100 * loss) / most}%" height="100%" rx="4"></rect>
      </svg>
      <span class="number">${range ? t.fixed(loss, 2) : t.percent(loss)}</span>
    </li>`;
  };
  const rest = importances.length - SHOWN_FEATURES;
  return html`<div part="importances weights">
    <p class="heading">${t.importances}</p>
    <ul class="probabilities">
      ${importances.slice(0, SHOWN_FEATURES).map(line)}
    </ul>
    <p class="hint">${t.importanceHint(!!range, Math.max(0, rest))}</p>
  </div>`;
}

export function choice(
  t: ExplanationStrings,
  scene: Scene,
  { score, importances }: Review,
): TemplateResult | typeof nothing {
  const text = sentence(t, scene, score);
  const bars = importances && importanceBars(t, scene, importances);
  if (!text && !bars) return nothing;
  return html`<div class="choice">
    ${
      text
        ? html`<div part="choice">
            <p class="heading">${t.choice}</p>
            <p>${text}</p>
          </div>`
        : nothing
    }
    ${bars}
  </div>`;
}
