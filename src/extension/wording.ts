/** Predictions and their estimated quality, in words for the panel and the page. */
import type { Evaluation, RegressionEvaluation } from '../index.js';
import type { PanelStrings } from '../locales/en/panel.js';
import { reworded } from '../locales/messages.js';
import type { LabelWriter } from './label-style.js';
import type { Annotation } from './marks.js';
import type { Predicted } from './sheet.js';

/** An answer with a lower confidence is doubtful. */
const SURE = 0.6;

/** An error may be smaller than the column's last digit. */
const ERROR_DIGITS = 2;

export interface Worded extends Annotation {
  label: string;
  agreement: string;
  answered: boolean;
}

/** Labels are written as the table writes them, whatever the panel's language. */
export function wordPrediction(
  t: PanelStrings,
  { row, column, cells, answer }: Predicted,
  write: LabelWriter,
): Worded {
  const label = answer.label === null ? (answer.unknown ? t.unknown : '–') : write(answer.label);
  const bounds = answer.interval?.every(Number.isFinite) ? answer.interval : answer.range;
  const agreement = bounds
    ? t.between(write(bounds[0]), write(bounds[1]))
    : t.percent(answer.confidence || 0);
  const doubts = answer.warnings.map((warning) => reworded(warning, t.warnings));
  if (answer.label !== null && answer.confidence < SURE) doubts.push(t.splitVote);
  const first = String(cells.find((cell) => cell !== '') ?? '').slice(0, 30);
  return {
    row,
    column,
    label,
    agreement,
    answered: answer.label !== null,
    text: t.predicted(label, agreement, doubts.length > 0),
    rowName: `${t.rowName(row + 1)} (${first})`,
    doubt: doubts.join(' '),
  };
}

export function wordEstimate(
  t: PanelStrings,
  result: Evaluation | RegressionEvaluation,
  write: LabelWriter,
): string {
  return 'r2' in result
    ? t.estimatedError(write(result.mae, ERROR_DIGITS), t.fixed(result.r2, 2))
    : t.estimatedAccuracy(t.percent(result.accuracy), t.percent(result.baseline));
}
