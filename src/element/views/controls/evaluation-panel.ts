import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { Evaluation } from '../../../features/validation/class-details.js';
import type { RegressionEvaluation } from '../../../features/validation/regression-details.js';
import type { ControlStrings } from '../../../locales/en/controls.js';
import type { Factors } from '../../../model/options.js';
import type { Scene } from '../../live-query.js';
import { drawAxes, labelWidth, ticksOf } from '../map/axes.js';
import { Axis } from '../map/viewport.js';
import { labelText, type Palette } from '../symbols.js';
import { View } from '../view.js';
import { byClass, confusionMatrix } from './class-tables.js';
import { choiceField } from './fields.js';
import { Mistakes } from './mistakes.js';
import { panelHead, PanelTask } from './panel-task.js';
import { refusalView } from './refusal-view.js';
import type { TableChooser } from './table-chooser.js';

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
function scatter(t: ControlStrings, { predictions }: RegressionEvaluation): TemplateResult {
  const title = t.predictedAgainstActual;
  return html`<p class="hint">${title}</p>
    ${guard([t.language, predictions], () => chart(t, predictions))}`;
}

export type AnyEvaluation = Evaluation | RegressionEvaluation;

const LISTED_COLUMNS = 500;

/** R² can be negative, so it is not shown as a percentage. */
export function scoreText(t: ControlStrings, name: string, score: number): string {
  return name === 'r2' ? t.fixed(score, 3) : t.percent(score, 1);
}

function summary(t: ControlStrings, result: AnyEvaluation, { options }: Scene): TemplateResult {
  const { margin, folds, spread, duplicates, baseline, unanswered, coverage, time } = result;
  const regression = 'r2' in result;
  const [name, score] = regression
    ? (['r2', result.r2] as const)
    : (['accuracy', result.accuracy] as const);
  const size = regression ? 0 : result.perClass.reduce((sum, { support }) => sum + support, 0);
  const figures = regression
    ? [
        [t.rmse, t.short(result.rmse)],
        [t.meanBaseline, t.short(baseline)],
        [t.mae, t.short(result.mae)],
      ]
    : [
        [t.baseline, t.percent(baseline, 1)],
        [t.scores.balancedAccuracy, t.percent(result.balancedAccuracy, 1)],
      ];
  if (!regression && result.auc !== null) figures.push([t.auc, t.fixed(result.auc, 3)]);
  if (coverage !== undefined) figures.push([t.covered, t.percent(coverage, 1)]);
  if (folds) figures.push([t.spread(folds), `± ${scoreText(t, name, spread!)}`]);
  const notes = [
    time ? t.inTime(String(time)) : folds ? t.inFolds(folds) : t.leftOut,
    duplicates.count > 0 &&
      t.duplicates(
        duplicates.count,
        duplicates.gain === null ? undefined : scoreText(t, name, score - duplicates.gain),
      ),
    result.corrections && t.notScored(result.corrections),
    unanswered > 0 && t.unanswered(unanswered, !!options.unknown),
  ];
  return html`<p>
      <strong class="figure">${scoreText(t, name, score)}</strong>
      <span class="hint"
        >± ${scoreText(t, name, margin)} ·
        ${t.scores[name]}${regression ? '' : ` · ${t.rightOf(Math.round(score * size), size)}`}</span
      >
    </p>
    <dl class="figures">
      ${figures.map(
        ([term, value]) =>
          html`<dt>${term}</dt>
            <dd class="number">${value}</dd>`,
      )}
    </dl>
    <p class="hint">${notes.filter(Boolean).join(' ')}</p>`;
}

/** Evaluates the model on a press, and shows how good it is and where it errs. */
export class EvaluationPanel extends View {
  readonly mistakes = new Mistakes(this);
  readonly #task = new PanelTask<AnyEvaluation>(this, () => this.session.version);
  readonly #chooser: TableChooser;
  /** The slider's place, once the user has moved it. */
  #triedThreshold?: number;

  constructor(chooser: TableChooser) {
    super(chooser);
    this.#chooser = chooser;
  }

  render(t: ControlStrings, scene: Scene): TemplateResult {
    const { result, error } = this.#task;
    return html`<div part="evaluation" class="panel">
      ${panelHead(t.evaluateTitle, t.evaluateHint, html`<button @click=${() => this.#evaluate()}>${t.evaluate}</button>`)}
      ${error ? refusalView(t, error) : nothing} ${this.#groupsField(t)}
      <div class=${result ? '' : 'silent'} aria-live="polite">
        ${result ? summary(t, result, scene) : nothing}
      </div>
      ${!result ? nothing : 'r2' in result ? scatter(t, result) : [confusionMatrix(t, result, scene), byClass(t, result, scene)]}
      ${result && 'roc' in result ? this.#thresholdSlider(t, result.roc!, scene) : nothing}
      ${this.mistakes.list(t, scene)}
    </div>`;
  }

  /** The table is fitted again with its groups, so that every number follows. */
  #groupsField(t: ControlStrings): TemplateResult | typeof nothing {
    const draft = this.#chooser.current;
    if (!draft?.table) return nothing;
    const { table, fit } = draft;
    const names = table.columns.filter((name) => name !== fit.label).slice(0, LISTED_COLUMNS);
    const choices = [
      [undefined, t.noGroups] as const,
      ...names.map((name) => [name, t.groupedBy(name)] as const),
    ];
    const choose = (groups?: string): void =>
      this.#chooser.change({ ...draft, fit: { ...fit, groups, time: undefined } });
    return choiceField<string | undefined>(t.keepTogether, choices, fit.groups, choose, 'groups');
  }

  #evaluate(): void {
    this.#task.startInTurn(async (signal) => {
      const evaluation = await this.host.evaluate({ signal });
      this.mistakes.take(evaluation);
      this.#triedThreshold = undefined;
      return evaluation;
    });
  }

  /** For two classes: how a threshold trades the cases caught against the false alarms. */
  #thresholdSlider(
    t: ControlStrings,
    { label, positives, negatives, points }: NonNullable<Evaluation['roc']>,
    palette: Palette,
  ): TemplateResult {
    const factors = this.host.options.threshold;
    const inForce = factors?.[label];
    const value = this.#triedThreshold ?? inForce ?? 0.5;
    const reached = points.findLast(({ threshold }) => threshold * (1 + 1e-9) >= value);
    const { caught = 0, falseAlarms = 0, margin = points.at(-1)!.margin } = reached ?? {};
    const [low, high] = [-margin, margin].map((gap) =>
      t.percent(Math.max(0, Math.min(1, caught / positives + gap))),
    );
    const bar = (colour: string, part: number, whole: number, text: string): TemplateResult =>
      html`<li>
        <span>${text}</span>
        <svg class="bar ${colour}" aria-hidden="true">
          <rect width="${(100 * part) / whole || 0}%" height="100%" rx="4"></rect>
        </svg>
        <span class="number">${t.partOf(part, whole)}</span>
      </li>`;
    const onInput = (event: Event): void => {
      this.#triedThreshold = (event.target as HTMLInputElement).valueAsNumber;
      this.redraw();
    };
    const use = (threshold: Factors | null): void => {
      this.owners.setByUser('threshold', threshold);
      this.#evaluate();
    };
    return html`<div part="threshold" class="threshold">
      <label>
        <span
          >${t.callFrom(labelText(label, palette), t.percent(value), !!palette.calibrated)}</span
        >
        <input
          type="range"
          name="threshold"
          min="0"
          max="1"
          step="0.01"
          .value=${String(value)}
          @input=${onInput}
        />
      </label>
      <ul class="probabilities">
        ${bar('c2', caught, positives, t.caught)}${bar('c4', falseAlarms, negatives, t.falseAlarms)}
      </ul>
      ${positives > 0 ? html`<p class="hint">${t.expectToCatch(low, high)}</p>` : nothing}
      <div class="row">
        <button ?disabled=${value === inForce} @click=${() => use({ [label]: value })}>
          ${t.useThreshold}
        </button>
        <button ?hidden=${!factors} @click=${() => use(null)}>${t.dropThreshold}</button>
      </div>
    </div>`;
  }
}
