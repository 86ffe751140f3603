import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { RegressionEvaluation } from '../../../features/validation/regression-details.js';
import type { ControlStrings } from '../../../locales/en/controls.js';
import { drawAxes, labelWidth, ticksOf } from '../map/axes.js';
import { Axis } from '../map/viewport.js';

const CHART = { width: 300, height: 220, top: 8, right: 16, bottom: 22 };

/** Of more examples, this many are drawn, evenly spread. */
const DRAWN = 3000;

function chart(
  t: ControlStrings,
  { actual, predicted }: RegressionEvaluation['predictions'],
): TemplateResult {
  const step = Math.ceil(actual.length / DRAWN);
  const points: [number, number][] = [];
  for (let i = 0; i < actual.length; i += step) {
    if (!Number.isNaN(predicted[i])) points.push([actual[i], predicted[i]]);
  }
  const values = [actual[0], ...points.flat()];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const padding = (high - low || Math.abs(high) || 1) * 0.04;
  const { width, height, top, right, bottom } = CHART;
  const x = new Axis(undefined, low - padding, high + padding, width);
  const y = new Axis(undefined, high + padding, low - padding, height);
  const up = ticksOf(t, y, 44);
  const left = labelWidth(up) + 10;
  return html`<svg
    class="curve"
    role="img"
    aria-label=${t.predictedAgainstActual}
    viewBox="${-left} ${-top} ${left + width + right} ${top + height + bottom}"
  >
    ${drawAxes(ticksOf(t, x, 60), up, width, height)}
    <path class="present" d="M0 ${height}L${width} 0"></path>
    <path
      class="dots"
      d=${points.map(([a, p]) => `M${x.pixel(a).toFixed(1)} ${y.pixel(p).toFixed(1)}h0`).join('')}
    ></path>
  </svg>`;
}

/** Predicted against actual. A perfect prediction lies on the diagonal. */
export function scatter(t: ControlStrings, { predictions }: RegressionEvaluation): TemplateResult {
  const title = t.predictedAgainstActual;
  return html`<p class="hint">${title}</p>
    ${guard([t.language, predictions], () => chart(t, predictions))}`;
}
