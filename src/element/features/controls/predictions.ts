/** The classified rows of a table, and their download. */
import { asVerdicts } from '../../../learn/answers.js';
import type { Verdict } from '../../../learn/voters.js';
import { answer, queriesOf } from '../../../learn/prediction.js';
import type { Run } from '../../../learn/run.js';
import type { Cell } from '../../../table/cells.js';
import type { Label } from '../../../core/label.js';
import { nameKey, type Table } from '../../../table/table.js';
import { word } from '../../../core/messages/message.js';
import type { Warning, WarningTexts } from '../../../core/messages/warnings.js';
import type { Worksheet } from '../../../table/writers/worksheet.js';
import type { CallOptions } from '../../../core/call.js';
import { inBlocks } from '../../../core/scheduling.js';

export interface Predictions {
  table: Table;
  regression: boolean;
  /** One per row. */
  verdicts: Verdict[];
  warningsOf(row: number): Warning[];
  /** How many rows have a warning. */
  doubtful: number;
  /** How the model's table writes the labels that are numbers. */
  spellings?: ReadonlyMap<Label, string>;
}

export async function predictRows(run: Run, table: Table): Promise<Predictions> {
  const queries = await queriesOf(run, table);
  const { warningsOf, rows } = queries;
  let doubtful = 0;
  await inBlocks(rows.count, 16 + rows.dimensions, { signal: run.call.signal }, (start, end) => {
    for (let row = start; row < end; row++) if (warningsOf(row).length > 0) doubtful++;
  });
  const verdicts = await answer(run, queries, asVerdicts);
  return { table, regression: run.options.task === 'regression', warningsOf, doubtful, verdicts };
}

export function noteOf({ warningsOf }: Predictions, row: number, texts: WarningTexts): string {
  return warningsOf(row)
    .map((each) => word(each, texts))
    .join(' ');
}

/** The rows as they were typed, with a prediction, its confidence or its neighbours' range and, if any row is doubtful, a note. */
function sheetOf(
  predictions: Predictions,
  texts: WarningTexts,
  write: (value: Label) => Cell,
): Worksheet {
  const { table, verdicts, doubtful, regression, spellings } = predictions;
  const { hasHeader, header } = table.origin;
  const taken = new Set(table.columns.map(nameKey));
  const added = [
    'prediction',
    ...(regression ? ['low', 'high'] : ['confidence']),
    ...(doubtful > 0 ? ['note'] : []),
  ].map((name) => (taken.has(name) ? `${name} (2)` : name));
  const row = (index: number): Cell[] => {
    if (index < 0) return [...header, ...added];
    const { label, confidence, range = ['', ''] } = verdicts[index];
    // A mean's last digits are noise.
    const cells = regression
      ? [label === null ? '' : Number((label as number).toPrecision(12)), ...range]
      : [spellings?.get(label!) ?? label ?? '', Number(confidence.toFixed(4))];
    return [
      ...table.row(index),
      ...cells.map(write),
      ...(doubtful > 0 ? [noteOf(predictions, index, texts)] : []),
    ];
  };
  return {
    count: table.size + Number(hasHeader),
    width: table.columns.length + added.length,
    row: (index) => row(index - Number(hasHeader)),
  };
}

export async function predictionsFile(
  predictions: Predictions,
  format: 'csv' | 'xlsx',
  texts: WarningTexts,
  call: CallOptions,
): Promise<Blob> {
  const { table } = predictions;
  if (format === 'xlsx') {
    const { writeXlsx } = await import('../../../table/writers/xlsx.js');
    return writeXlsx(
      sheetOf(predictions, texts, (value) => value),
      call,
    );
  }
  // Where semicolons part the cells, a spreadsheet expects a decimal comma.
  const delimiter = table.origin.separator === ';' ? ';' : ',';
  const numeral = (value: Label): Cell =>
    typeof value === 'number' && delimiter === ';' ? String(value).replace('.', ',') : value;
  const { writeCsv } = await import('../../../table/writers/csv.js');
  return writeCsv(sheetOf(predictions, texts, numeral), delimiter, call);
}
