/** Predictions and their estimated quality, in words for the panel and the page. */
import type { Classification, Evaluation, RegressionEvaluation, TableReport } from '../index.js';
import type { PanelStrings } from '../locales/en/panel.js';
import { digitsAmong } from '../locales/formats.js';
import { word } from '../locales/wording.js';
import type { Annotation } from './marks.js';
import type { Predicted } from './sheet.js';

/** A winner with a smaller share of the vote is doubtful. */
const SURE = 0.6;

export interface Worded extends Annotation {
  label: string;
  agreement: string;
}

/** Numbers are written as the table writes them, whatever the panel's language. */
function parts(
  t: PanelStrings,
  { label, confidence, range }: Classification,
  report: TableReport,
): [string, string] {
  if (!range) return [String(label ?? '–'), t.percent(confidence)];
  const comma = report.details.notes.some(({ code }) => code === 'decimalComma');
  const [value, low, high] = [label as number, ...range].map((each) =>
    String(Number(each.toPrecision(Math.max(3, digitsAmong(each, range) - 2)))).replace(
      '.',
      comma ? ',' : '.',
    ),
  );
  return [value, t.between(low, high)];
}

export function wordPrediction(
  t: PanelStrings,
  { row, cells, answer }: Predicted,
  report: TableReport,
  column: number,
): Worded {
  const [label, agreement] = parts(t, answer, report);
  const doubts = answer.warnings.map((warning) => word(warning, t.warnings));
  if (!answer.range && answer.confidence < SURE) doubts.push(t.splitVote);
  const first = String(cells.find((cell) => cell !== '') ?? '').slice(0, 30);
  return {
    row,
    column,
    label,
    agreement,
    text: t.predicted(label, agreement, doubts.length > 0),
    rowName: `${t.rowName(row + 1)} (${first})`,
    doubt: doubts.join(' '),
  };
}

export function wordEstimate(t: PanelStrings, result?: Evaluation | RegressionEvaluation): string {
  if (!result) return t.noEstimate;
  return 'r2' in result
    ? t.estimatedError(t.short(result.mae), t.fixed(result.r2, 2))
    : t.estimatedAccuracy(t.percent(result.accuracy), t.percent(result.baseline));
}
