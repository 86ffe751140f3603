/** The file of a table's rows with their predictions. */
import { lazy } from '../../../base/lazy.js';
import type { Cell } from '../../../features/table/cells.js';
import type { FittedTable } from '../../../features/table/fit.js';
import { ABSENT, matchColumns } from '../../../features/table/match-columns.js';
import { nameKey, type Table } from '../../../features/table/table.js';
import {
  storedCells,
  typedCells,
  typedHeader,
  type CellTyper,
  type Reading,
} from '../../../features/table/writers/typed-cells.js';
import { typedNumeral } from '../../../features/table/writers/typed-numeral.js';
import type { Worksheet, WrittenCell } from '../../../features/table/writers/worksheet.js';
import type { Strings } from '../../../locales/en/element.js';
import type { Label } from '../../../model/label.js';
import type { Factors } from '../../../model/options.js';
import type { Run } from '../../../model/run.js';
import type { Verdict } from '../../../model/vote/voters.js';
import { amountWriter, classWriter, type LabelWriter } from './label-cells.js';
import { noteOf, type Predictions } from './predictions.js';

const loadXlsx = lazy(() => import('../../../features/table/writers/xlsx.js'));

const loadCsv = lazy(() => import('../../../features/table/writers/csv.js'));

interface Download {
  format: 'csv' | 'xlsx';
  texts: Strings['warnings'];
  /** The model's own table, if it is at hand, and how that writes the labels that are numbers. */
  fitted?: FittedTable;
  spellings?: ReadonlyMap<Label, string>;
  /** By row, the labels that the user gave, which take the place of predictions. */
  corrected: { labels: ReadonlyMap<number, Label>; note: string };
}

interface Writers {
  cell: CellTyper;
  label: LabelWriter;
  number(value: number): Cell;
}

/** The rows, with a prediction, its confidence and any set and threshold or else its interval, and, if any row is doubtful, a note. */
function sheetOf(
  predictions: Predictions,
  { texts, corrected }: Download,
  write: Writers,
  threshold: Factors = {},
): Worksheet {
  const rules = Object.entries(threshold).map(
    ([label, least]) => `${label} from ${write.number(least)}`,
  );
  const { table, verdicts, doubtful, regression } = predictions;
  const { hasHeader } = table.origin;
  const hasSets = !!verdicts[0]?.set;
  const hasNotes = doubtful + corrected.labels.size > 0;
  const taken = new Set(table.columns.map(nameKey));
  const added = [
    'prediction',
    ...(regression ? ['low', 'high'] : ['confidence']),
    ...(hasSets ? ['set'] : []),
    ...rules.map(() => 'threshold'),
    ...(hasNotes ? ['note'] : []),
  ].map((name) => (taken.has(name) ? `${name} (2)` : name));
  const labelCell = (label?: Label | null): WrittenCell =>
    label === null || label === undefined ? '' : write.label(label);
  const row = (index: number): WrittenCell[] => {
    if (index < 0) return [...typedHeader(table), ...added];
    const own = corrected.labels.get(index);
    const { label, confidence, interval, set }: Verdict =
      own === undefined ? verdicts[index] : { label: own, confidence: NaN };
    // A mean's last digits are noise, and an unbounded interval has no ends to write.
    const amounts = [label as number, ...(interval ?? [NaN, NaN])].map((value) =>
      Number.isFinite(value) ? Number(value.toPrecision(12)) : null,
    );
    const cells = regression
      ? amounts.map(labelCell)
      : [
          labelCell(label),
          Number.isNaN(confidence) ? '' : write.number(Number(confidence.toFixed(4))),
        ];
    return [
      ...table.columns.map((_, column) => write.cell(index, column)),
      ...cells,
      ...(hasSets ? [set?.join('; ') ?? ''] : []),
      ...rules,
      ...(hasNotes ? [own === undefined ? noteOf(predictions, index, texts) : corrected.note] : []),
    ];
  };
  return {
    count: table.size + Number(hasHeader),
    width: table.columns.length + added.length,
    row: (index) => row(index - Number(hasHeader)),
  };
}

function featuresIn(table: Table, { model: { examples } }: Run): Map<number, Reading> {
  const features = examples.schema?.features;
  const columns = features ? matchColumns(table, examples) : [];
  return new Map(
    columns.flatMap((column, f) => (column === ABSENT ? [] : [[column, features![f]]])),
  );
}

export async function predictionsFile(
  run: Run,
  predictions: Predictions,
  download: Download,
): Promise<Blob> {
  const { format, fitted, spellings } = download;
  const { table, regression } = predictions;
  const { model, call } = run;
  const isSheet = format === 'xlsx';
  const typed = (of: Table): Promise<CellTyper> => typedCells(of, featuresIn(of, run), call);
  // Where semicolons part the cells, a spreadsheet expects a decimal comma.
  const delimiter = table.origin.separator === ';' ? ';' : ',';
  const number = (value: number): Cell =>
    !isSheet && delimiter === ';' ? String(value).replace('.', ',') : value;

  let label: LabelWriter = (value) => {
    if (typeof value !== 'number') return value;
    const spelt = spellings?.get(value);
    if (!spelt) return number(value);
    return isSheet ? (typedNumeral(spelt, spelt.includes(',') ? ',' : '.') ?? value) : spelt;
  };
  if (fitted) {
    const own = fitted.table;
    const cellAt = isSheet || regression ? await typed(own) : storedCells(own);
    const source = { table: own, column: own.indexOf(fitted.report.label), cellAt };
    const textOf = (each: Label): string => spellings?.get(each) ?? String(each);
    label = regression
      ? amountWriter(source, model.examples, label)
      : await classWriter(source, model.examples.labels, textOf, label, { signal: call.signal });
  }

  const cell = isSheet ? await typed(table) : storedCells(table);
  const sheet = sheetOf(
    predictions,
    download,
    { cell, label, number },
    regression ? {} : run.options.threshold,
  );
  return isSheet
    ? (await loadXlsx(call.signal)).writeXlsx(sheet, call)
    : (await loadCsv(call.signal)).writeCsv(sheet, delimiter, call);
}
