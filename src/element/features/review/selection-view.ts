/** What the model has chosen and learned, and what a review finds doubtful. */
import { html, nothing, type TemplateResult } from 'lit';
import type { Review } from '../../../learn/validation/review.js';
import type { Evidence } from '../../../learn/selection/selection.js';
import type { Scene } from '../../live-query.js';
import type { Strings } from '../../../locales/en/element.js';

const SHOWN_WEIGHTS = 8;

function scoreText(t: Strings, { measure }: Evidence, score: number, more = 0): string {
  return t.measures[measure](measure === 'r2' ? t.fixed(score, 2 + more) : t.percent(score, more));
}

export function reviewLines(t: Strings, { dominant, poor }: Review): string[] {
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

function sentence(t: Strings, { requested, options: { k, scale }, chosen }: Scene): string {
  const parts = [
    ...(requested.k === 'auto' ? [`k = ${k}`] : []),
    ...(requested.scale === 'auto' ? [t.scalings[scale]] : []),
  ];
  const evidence = chosen?.evidence;
  if (parts.length === 0) return '';
  if (chosen?.cancelled) return t.choiceCancelled(parts);
  if (evidence?.k !== k || evidence.scale !== scale) return t.chosenEarlier(parts);
  const { score, unscaled } = evidence;
  // Two close scores get a digit more, to tell them apart.
  const more = Number(scale !== 'none' && Math.abs(score - unscaled!) < 0.01);
  const rival =
    requested.scale === 'auto' &&
    unscaled !== undefined &&
    (scale === 'none' ? t.noGain : t.against(scoreText(t, evidence, unscaled, more)));
  return t.chosen(parts, scoreText(t, evidence, score, more), rival || '');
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

export function choice(t: Strings, scene: Scene): TemplateResult | typeof nothing {
  const [text, bars] = [sentence(t, scene), weights(t, scene)];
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
