import { html, nothing, svg, type TemplateResult } from 'lit';
import {
  tableScales,
  type RegressionTuning,
  type TuneOptions,
  type Tuning,
  type TuningResult,
} from '../../../features/validation/tuning.js';
import type { ControlStrings } from '../../../locales/en/controls.js';
import { isPlain } from '../../../model/examples/encoding.js';
import type { Examples } from '../../../model/examples/examples.js';
import { OPTIONS, type InForce } from '../../../model/options.js';
import { METRICS } from '../../../search/metrics/metrics.js';
import { drawAxes, ticksOf } from '../map/axes.js';
import { Axis } from '../map/viewport.js';
import { scoreText } from './evaluation-panel.js';
import { choiceField } from './fields.js';
import type { PanelOutcome } from './panel-task.js';
import { refusalView } from './refusal-view.js';

const CHART = { width: 320, height: 140, left: 46, top: 8, right: 10, bottom: 22 };

type Score = keyof ControlStrings['scores'];

/** A tuning as the panel shows it: by the one score that it was ranked by. */
export interface Tuned {
  name: Score;
  results: { options: TuningResult['options']; score: number }[];
}

export interface TuningChoices {
  /** Whether to try more than k. */
  everything: boolean;
  score: NonNullable<TuneOptions['score']>;
}

/** All of the grid but k. */
export function gridFor(
  { everything, score }: TuningChoices,
  { task, classWeights, metric, scale }: InForce,
  examples: Examples,
): TuneOptions & { scale: InForce['scale'][] } {
  const own = classWeights ?? null;
  const others = {
    metric: OPTIONS.metric.choices.filter((name) =>
      METRICS[name].worthTuning(!isPlain(examples.encoding)),
    ),
    scale: tableScales(examples),
  };
  return {
    scale: [scale],
    ...(everything && { weights: OPTIONS.weights.choices, ...(!METRICS[metric].domain && others) }),
    ...(task === 'classification' && {
      score,
      classWeights: everything ? [own === 'balanced' ? null : own, 'balanced'] : [own],
    }),
  };
}

export function tuned({ results }: Tuning | RegressionTuning, { score }: TuneOptions): Tuned {
  return {
    name: score ?? 'r2',
    results: results.map((result) => ({
      options: result.options,
      score: 'r2' in result ? result.r2 : result[score!],
    })),
  };
}

/** The score at each k, for the best result's other options. */
function curve(t: ControlStrings, k: number, { name, results }: Tuned): TemplateResult {
  const [best] = results;
  const { metric, weights, scale, classWeights } = best.options;
  const line = results
    .filter(
      ({ options }) =>
        options.metric === metric &&
        options.weights === weights &&
        options.scale === scale &&
        options.classWeights === classWeights,
    )
    .sort((a, b) => a.options.k - b.options.k);
  const worst = Math.min(...line.map(({ score }) => score));
  const padding = Math.max(0.005, (best.score - worst) * 0.12);
  const { width, height, left, top, right, bottom } = CHART;
  const x = new Axis(undefined, 0, line.at(-1)!.options.k + 1, width);
  const y = new Axis(undefined, best.score + padding, worst - padding, height);
  const at = ({ options, score }: typeof best): number[] => [x.pixel(options.k), y.pixel(score)];
  const across = ticksOf(t, x, 50).filter(({ value }) => Number.isInteger(value) && value > 0);
  const up =
    name === 'r2'
      ? ticksOf(t, y, 36)
      : ticksOf(t, y, 36, (value, decimals) => t.percent(value, Math.max(0, decimals - 2))).filter(
          ({ value }) => value >= 0 && value <= 1,
        );
  const settings = [metric, weights, scale].map((choice) => t.choices[choice]);
  if (classWeights === 'balanced') settings.push(t.classWeightings.balanced);
  const title = t.curve(t.scores[name], settings.join(' · '));
  return html`<p class="hint">${title}</p>
    <svg
      class="curve"
      role="img"
      aria-label=${title}
      viewBox="${-left} ${-top} ${left + width + right} ${top + height + bottom}"
    >
      ${drawAxes(across, up, width, height)}
      ${k <= line.at(-1)!.options.k ? svg`<path class="present" d="M${x.pixel(k)} 0v${height}"></path>` : nothing}
      <path class="line" d="M${line.map(at).join('L')}"></path>
      ${line.map((result) => svg`<circle class=${result === best ? 'best' : ''} cx=${at(result)[0]} cy=${at(result)[1]} r=${result === best ? 4.5 : 2}><title>k = ${result.options.k}: ${scoreText(t, name, result.score)}</title></circle>`)}
    </svg>`;
}

export interface TuningView {
  options: InForce;
  choices: TuningChoices;
  onChoices(change: Partial<TuningChoices>): void;
  onStart(): void;
  onUse(options: TuningResult['options']): void;
}

export function tuningPanel(
  t: ControlStrings,
  { result, error }: PanelOutcome<Tuned>,
  view: TuningView,
): TemplateResult {
  const { options, choices, onChoices } = view;
  const best = result?.results[0];
  const scores = (['accuracy', 'balancedAccuracy'] as const).map(
    (name) => [name, t.scores[name]] as const,
  );
  return html`<div part="tuning" class="panel">
    <div class="panel-head">
      <div>
        <p class="title">${t.tuneTitle}</p>
        <p class="hint">${t.tuneHint}</p>
      </div>
      <button @click=${view.onStart}>${t.tune}</button>
    </div>
    ${error ? refusalView(t, error) : nothing}
    ${options.task === 'regression' ? nothing : choiceField(t.tuneFor, scores, choices.score, (score) => onChoices({ score }), 'score')}
    <label class="check"
      ><input
        type="checkbox"
        name="tune-all"
        .checked=${choices.everything}
        @change=${(event: Event) => onChoices({ everything: (event.target as HTMLInputElement).checked })}
      />${t.tuneAll}</label
    >
    <div class="panel-head ${best ? '' : 'silent'}">
      <p class="title" aria-live="polite">
        ${best ? t.best(best.options.k, scoreText(t, result.name, best.score)) : nothing}
      </p>
      ${best ? html`<button class="primary" @click=${() => view.onUse(best.options)}>${t.useBest}</button>` : nothing}
    </div>
    ${
      result
        ? html`${curve(t, options.k, result)}
            <p class="hint">${t.optimistic}</p>`
        : nothing
    }
  </div>`;
}
