/** What the model has chosen and learned, and what a review finds doubtful. */
import { html, nothing, type TemplateResult } from 'lit';
import type { Importance } from '../../../features/validation/importances.js';
import type { Review, Score } from '../../../features/validation/review.js';
import type { ExplanationStrings } from '../../../locales/en/explanation.js';
import type { Scene } from '../../live-query.js';
import { labelText } from '../symbols.js';

const SHOWN_FEATURES = 5;

function scoreText(t: ExplanationStrings, { measure, score, margin }: Score): string {
  const [value, error] = [score, margin].map((each) =>
    measure === 'r2' ? t.fixed(each, 3) : t.percent(each, 1),
  );
  return t.measures[measure](value, error);
}

export function reviewLines(t: ExplanationStrings, { dominant, score }: Review): string[] {
  const lines: string[] = [];
  if (score?.time) lines.push(t.byTime(score.time, scoreText(t, score)));
  if (score?.poor) {
    const baseline = score.measure === 'r2' ? undefined : t.percent(score.baseline, 1);
    lines.push(t.noBetter(scoreText(t, score), baseline));
  }
  if (dominant) lines.push(t.dominant(dominant.name, t.percent(dominant.share)));
  return lines;
}

/** What was chosen, and the model's score once that is known. */
function sentence(t: ExplanationStrings, scene: Scene, score?: Score): string {
  const { requested, options, selection, editedSince, features } = scene;
  const unlearned = features.every(({ kind }) => kind === 'freeText')
    ? t.plainText
    : t.scalings.none;
  const parts = [
    ...(requested.k === 'auto' ? [`k = ${options.k}`] : []),
    ...(requested.scale === 'auto'
      ? [options.scale === 'none' ? unlearned : t.scalings[options.scale]]
      : []),
  ];
  if (parts.length === 0 || !selection) return '';
  const { sample, sought, corrections } = score ?? {};
  return [
    (selection.cancelled ? t.choiceCancelled : editedSince ? t.chosenEarlier : t.chosen)(parts),
    score && t.scoreNow(scoreText(t, score)),
    sought &&
      t.catches(labelText(sought.label, scene), sought.caught, sought.cases, sought.falseAlarms),
    sample && t.onSample(sample),
    corrections && t.notScored(corrections),
  ]
    .filter(Boolean)
    .join(' ');
}

/** Among many features some lead by chance, so the more there are, the more margins one must lead by. */
function anyMatters(importances: Importance[]): boolean {
  const margins = Math.sqrt(Math.log(4 * importances.length) / 2);
  return importances.some(({ importance, margin }) => importance > margins * margin);
}

function importanceBars(
  t: ExplanationStrings,
  { range }: Scene,
  importances: Importance[],
  poor?: boolean,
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
    ${
      poor || !anyMatters(importances)
        ? html`<p class="hint">${t.nothingMatters}</p>`
        : html`<ul class="probabilities">
              ${importances.slice(0, SHOWN_FEATURES).map(line)}
            </ul>
            <p class="hint">${t.importanceHint(!!range, Math.max(0, rest))}</p>`
    }
  </div>`;
}

export function choice(
  t: ExplanationStrings,
  scene: Scene,
  { score, importances }: Review,
): TemplateResult | typeof nothing {
  const text = sentence(t, scene, score);
  const bars = importances && importanceBars(t, scene, importances, score?.poor);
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
