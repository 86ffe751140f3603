import { html, nothing, svg, type TemplateResult } from 'lit';
import {
  tableScales,
  usualKs,
  type RegressionTuning,
  type TuneOptions,
  type Tuning,
  type TuningResult,
} from '../../../features/validation/tuning.js';
import type { ControlStrings } from '../../../locales/en/controls.js';
import { isPlain } from '../../../model/examples/encoding.js';
import type { Examples } from '../../../model/examples/examples.js';
import { OPTIONS, type InForce, type OptionName } from '../../../model/options.js';
import { METRICS } from '../../../search/metrics/metrics.js';
import { drawAxes, ticksOf } from '../map/axes.js';
import { Axis } from '../map/viewport.js';
import { View } from '../view.js';
import { scoreText } from './evaluation-panel.js';
import { checkField, choiceField } from './fields.js';
import { panelHead, PanelTask } from './panel-task.js';
import { refusalView } from './refusal-view.js';

const CHART = { width: 320, height: 140, left: 46, top: 8, right: 10, bottom: 22 };

type Score = keyof ControlStrings['scores'];

/** A tuning as the panel shows it: by the one score that it was ranked by. */
interface Tuned {
  name: Score;
  results: { options: TuningResult['options']; score: number }[];
}

interface TuningChoices {
  /** Whether to try more than k. */
  everything: boolean;
  score: NonNullable<TuneOptions['score']>;
}

/** All of the grid but k. */
function gridFor(
  { everything, score }: TuningChoices,
  { task, classWeights, metric, scale, weights }: InForce,
  examples: Examples,
): TuneOptions & { scale: InForce['scale'][] } {
  const own = classWeights ?? null;
  // Under any other weights, what was taught would no longer take.
  const keepsWeights = weights === 'auto' && examples.fields.taught?.some(Boolean);
  const others = {
    metric: OPTIONS.metric.choices.filter((name) =>
      METRICS[name].worthTuning(!isPlain(examples.encoding)),
    ),
    scale: tableScales(examples),
  };
  return {
    scale: [scale],
    ...(everything && !keepsWeights && { weights: OPTIONS.weights.choices }),
    ...(everything && !METRICS[metric].domain && others),
    ...(task === 'classification' && {
      score,
      classWeights: everything ? [own === 'balanced' ? null : own, 'balanced'] : [own],
    }),
  };
}

function tuned({ results }: Tuning | RegressionTuning, { score }: TuneOptions): Tuned {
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

/** Searches the options on a press, and offers the best. */
export class TuningPanel extends View {
  // A result stays valid when one of the options in its grid changes, so only the others are dependencies.
  readonly #task = new PanelTask<Tuned>(this, () => {
    const { p, ties, maxDistance, featureWeights, task, threshold } = this.session.options;
    const others = [String(p), ties, maxDistance, featureWeights, task, threshold];
    return JSON.stringify([this.session.examplesVersion, others]);
  });
  #choices: TuningChoices = { everything: true, score: 'accuracy' };

  render(t: ControlStrings): TemplateResult {
    const [{ result, error }, { options }, choices] = [this.#task, this.host, this.#choices];
    const best = result?.results[0];
    const scores = (['accuracy', 'balancedAccuracy'] as const).map(
      (name) => [name, t.scores[name]] as const,
    );
    const choose = (change: Partial<TuningChoices>): void => {
      this.#choices = { ...this.#choices, ...change };
      this.redraw();
    };
    return html`<div part="tuning" class="panel">
      ${panelHead(t.tuneTitle, t.tuneHint, html`<button @click=${() => this.#tune()}>${t.tune}</button>`)}
      ${error ? refusalView(t, error) : nothing}
      ${options.task === 'regression' ? nothing : choiceField(t.tuneFor, scores, choices.score, (score) => choose({ score }), 'score')}
      ${checkField(t.tuneAll, choices.everything, (everything) => choose({ everything }), { name: 'tune-all' })}
      <div class="panel-head ${best ? '' : 'silent'}">
        <p class="title" aria-live="polite">
          ${best ? t.best(best.options.k, scoreText(t, result.name, best.score)) : nothing}
        </p>
        ${best ? html`<button class="primary" @click=${() => this.#use(best.options)}>${t.useBest}</button>` : nothing}
      </div>
      ${result ? [curve(t, options.k, result), html`<p class="hint">${t.optimistic}</p>`] : nothing}
    </div>`;
  }

  #tune(): void {
    this.#task.startInTurn(async (signal) => {
      const grid = gridFor(this.#choices, this.host.options, this.session.model.examples);
      const k = await this.session.peek((run) => usualKs(run, {}, grid.scale), signal);
      return tuned(await this.host.tune({ ...grid, k, signal }), grid);
    });
  }

  #use({ classWeights, ...options }: TuningResult['options']): void {
    const best = {
      ...options,
      classWeights: classWeights === null && this.host.options.classWeights ? {} : classWeights,
    };
    for (const [name, value] of Object.entries(best)) {
      if (value !== undefined) this.owners.setByUser(name as OptionName, value);
    }
  }
}
