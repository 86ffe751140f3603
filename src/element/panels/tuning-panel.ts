import { html, nothing, svg, type TemplateResult } from 'lit';
import type { TuneOptions, Tuning, TuningResult } from '../../estimators/tuning.js';
import { OPTIONS } from '../../model/options.js';
import type { ControlStrings } from '../locales/controls-en.js';
import { drawAxes, ticksOf } from '../plot/axes.js';
import { Axis } from '../plot/viewport.js';
import { percent } from '../views/format.js';
import type { Outcome } from './panel-task.js';
import { refusalView } from './refusal-view.js';

const MAX_K = 30;
const CHART = { width: 320, height: 140, left: 46, top: 8, right: 10, bottom: 22 };

/** The accuracy at each k, for the best result's other options. */
function curve(t: ControlStrings, k: number, { best, results }: Tuning): TemplateResult {
  const { metric, weights, scale } = best.options;
  const line = results
    .filter(
      ({ options }) =>
        options.metric === metric && options.weights === weights && options.scale === scale,
    )
    .sort((a, b) => a.options.k - b.options.k);
  const worst = Math.min(...line.map(({ accuracy }) => accuracy));
  const padding = Math.max(0.005, (best.accuracy - worst) * 0.12);
  const { width, height, left, top, right, bottom } = CHART;
  const x = new Axis(undefined, 0, line.length + 1, width);
  const y = new Axis(undefined, best.accuracy + padding, worst - padding, height);
  const at = ({ options, accuracy }: TuningResult): number[] => [
    x.pixel(options.k),
    y.pixel(accuracy),
  ];
  const across = ticksOf(x, 50, String).filter(({ text }) => /^[1-9]\d*$/.test(text));
  const up = ticksOf(y, 36, (value) => `${Number((100 * value).toFixed(2))}%`).filter(
    ({ text }) => parseFloat(text) <= 100 && parseFloat(text) >= 0,
  );
  const title = t.curve([metric, weights, scale].map((choice) => t.choices[choice]).join(' · '));
  return html`<p class="hint">${title}</p>
    <svg
      class="curve"
      role="img"
      aria-label=${title}
      viewBox="${-left} ${-top} ${left + width + right} ${top + height + bottom}"
    >
      ${drawAxes(across, up, width, height)}
      ${k <= line.length ? svg`<path class="present" d="M${x.pixel(k)} 0v${height}"></path>` : nothing}
      <path class="line" d="M${line.map(at).join('L')}"></path>
      ${line.map((result) => svg`<circle class=${result === best ? 'best' : ''} cx=${at(result)[0]} cy=${at(result)[1]} r=${result === best ? 4.5 : 2}><title>k = ${result.options.k}: ${percent(result.accuracy, 1)}</title></circle>`)}
    </svg>`;
}

export interface TuningView {
  /** The k in force, and the number of examples. */
  k: number;
  size: number;
  onStart(grid: TuneOptions): void;
  onUse(options: TuningResult['options']): void;
}

export function tuningPanel(
  t: ControlStrings,
  { result, error }: Outcome<Tuning>,
  view: TuningView,
): TemplateResult {
  const start = (event: Event): void => {
    const k = Array.from({ length: Math.max(1, Math.min(MAX_K, view.size - 1)) }, (_, i) => i + 1);
    const widely = (event.target as Element).closest('.panel')!.querySelector('input')!.checked;
    const others = widely
      ? {
          metric: OPTIONS.metric.choices.filter((name) => name !== 'minkowski'),
          weights: OPTIONS.weights.choices,
          scale: OPTIONS.scale.choices,
        }
      : {};
    view.onStart({ k, ...others });
  };
  return html`<div part="tuning" class="panel">
    <div class="panel-head">
      <div>
        <p class="title">${t.tuneTitle}</p>
        <p class="hint">${t.tuneHint}</p>
      </div>
      <button @click=${start}>${t.tune}</button>
    </div>
    ${error ? refusalView(t, error) : nothing}
    <label class="check"><input type="checkbox" name="tune-all" />${t.tuneAll}</label>
    <div class="panel-head">
      <p class="title" aria-live="polite">
        ${result ? t.best(result.best.options.k, percent(result.best.accuracy, 1)) : nothing}
      </p>
      ${result ? html`<button class="primary" @click=${() => view.onUse(result.best.options)}>${t.useBest}</button>` : nothing}
    </div>
    ${
      result
        ? html`${curve(t, view.k, result)}
            <p class="hint">${t.optimistic}</p>`
        : nothing
    }
  </div>`;
}
