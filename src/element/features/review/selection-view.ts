/** What the model has chosen and learned, and what a review finds doubtful. */
import { html, nothing, type TemplateResult } from 'lit';
import type { Warning } from '../../../core/messages/warnings.js';
import type { Model } from '../../../learn/model.js';
import type { Review, Score } from '../../../learn/validation/review.js';
import { keepsUnits } from '../../../learn/selection/selection.js';
import type { Scene } from '../../live-query.js';
import type { Strings } from '../../../locales/en/element.js';

const SHOWN_WEIGHTS = 8;

function scoreText(t: Strings, { measure }: Score, score: number, more = 0): string {
  return t.measures[measure](measure === 'r2' ? t.fixed(score, 2 + more) : t.percent(score, more));
}

export function reviewLines(t: Strings, { dominant, score }: Review): string[] {
  const poor = score?.poor && score;
  return [
    ...(poor
      ? [
          t.noBetter(
            scoreText(t, poor, poor.score),
            poor.measure === 'r2' ? undefined : t.percent(poor.baseline),
          ),
        ]
      : []),
    ...(dominant ? [t.dominant(dominant.name, t.percent(dominant.share))] : []),
  ];
}

/** `validated` is the model's cross-validated score, once that is known. */
function sentence(
  t: Strings,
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

function weights(t: Strings, { features }: Scene): TemplateResult | undefined {
  if (features.every(({ weight }) => weight === features[0].weight)) return undefined;
  const heaviest = features.toSorted((a, b) => b.weight - a.weight);
  const line = ({ name, weight }: Scene['features'][0]): TemplateResult =>
    html`<li>
      <span class="labelled"><span title=${name}>${name}</span></span>
      <svg class="bar c0" aria-hidden="true">
        <rect width="${(100 * weight) / heaviest[0].weight}%" height="100%" rx="4"></rect>
      </svg>
      <span class="number">${t.fixed(weight, 2)}</span>
    </li>`;
  const rest = heaviest.slice(SHOWN_WEIGHTS);
  return html`<div part="weights">
    <p class="heading">${t.featureWeights}</p>
    <ul class="probabilities">
      ${heaviest.slice(0, SHOWN_WEIGHTS).map(line)}
    </ul>
    ${rest.length > 0 ? html`<p class="hint">${t.lighter(rest.length, rest.filter(({ weight }) => weight === 0).length)}</p>` : nothing}
  </div>`;
}

export function choice(
  t: Strings,
  scene: Scene,
  { score }: Review,
): TemplateResult | typeof nothing {
  const [text, bars] = [sentence(t, scene, score), weights(t, scene)];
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

/** The report's warnings, less those about the examples that edits have made untrue. */
export function standingWarnings(
  warnings: readonly Warning[],
  { classes }: Scene,
  { examples }: Model,
): Warning[] {
  const missingIn = (column: string): number =>
    examples.cellCounts?.missing[
      examples.encoding.features.findIndex(({ source }) => source?.name === column)
    ] ?? 0;
  return warnings.filter(({ code, values }) => {
    if (code === 'oneClass') return classes.length === 1;
    if (code === 'manyClasses') return classes.length >= values.count;
    return code !== 'mostlyMissing' || 2 * missingIn(values.column) > examples.size;
  });
}
