import { html, nothing, type TemplateResult } from 'lit';
import type { Evaluation } from '../../../features/validation/class-details.js';
import type { RegressionEvaluation } from '../../../features/validation/regression-details.js';
import type { ControlStrings } from '../../../locales/en/controls.js';
import type { Palette } from '../symbols.js';
import { byClass, confusionMatrix } from './class-tables.js';
import { choiceField } from './fields.js';
import type { PanelOutcome } from './panel-task.js';
import { refusalView } from './refusal-view.js';
import { scatter } from './scatter.js';
import { thresholdSlider, type ThresholdView } from './threshold-slider.js';

export type AnyEvaluation = Evaluation | RegressionEvaluation;

export interface EvaluationView {
  /** The columns that rows can be grouped by, and the one that they are. */
  columns: readonly string[];
  groups?: string;
  mistakes: unknown;
  threshold: Omit<ThresholdView, 'palette'>;
  palette: Palette;
  onGroups(column?: string): void;
  onStart(): void;
}

const LISTED_COLUMNS = 500;

/** R² can be negative, so it is not shown as a percentage. */
export function scoreText(t: ControlStrings, name: string, score: number): string {
  return name === 'r2' ? t.fixed(score, 3) : t.percent(score, 1);
}

function summary(t: ControlStrings, result: AnyEvaluation): TemplateResult {
  const { folds, spread, duplicates, baseline, unanswered, coverage, time } = result;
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
    unanswered > 0 && t.unanswered(unanswered),
  ];
  return html`<p>
      <strong class="figure">${scoreText(t, name, score)}</strong>
      <span class="hint"
        >${t.scores[name]}${regression ? '' : ` · ${t.rightOf(Math.round(score * size), size)}`}</span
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

export function evaluationPanel(
  t: ControlStrings,
  { result, error }: PanelOutcome<AnyEvaluation>,
  view: EvaluationView,
): TemplateResult {
  const columns = view.columns.slice(0, LISTED_COLUMNS).map((name) => [name, name] as const);
  return html`<div part="evaluation" class="panel">
    <div class="panel-head">
      <div>
        <p class="title">${t.evaluateTitle}</p>
        <p class="hint">${t.evaluateHint}</p>
      </div>
      <button @click=${view.onStart}>${t.evaluate}</button>
    </div>
    ${error ? refusalView(t, error) : nothing}
    ${columns.length > 0 ? choiceField<string | undefined>(t.keepTogether, [[undefined, t.noGroups], ...columns], view.groups, view.onGroups, 'groups') : nothing}
    <div class=${result ? '' : 'silent'} aria-live="polite">
      ${result ? summary(t, result) : nothing}
    </div>
    ${!result ? nothing : 'r2' in result ? scatter(t, result) : [confusionMatrix(t, result, view.palette), byClass(t, result, view.palette)]}
    ${result && 'roc' in result ? thresholdSlider(t, result.roc!, { ...view.threshold, palette: view.palette }) : nothing}
    ${view.mistakes}
  </div>`;
}
