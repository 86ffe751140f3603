/** Turns a table into training rows, and reports every decision on the way. */
import { BOOLEAN, checkKeys, checkOptions, type Rule } from '../core/check-options.js';
import { knnError } from '../core/error.js';
import { MAX_NUMBERS } from '../core/limits.js';
import type { Matrix } from '../core/matrix.js';
import { readColumns, type Column } from '../table/infer/columns.js';
import { detectDecimalMark, resolveDecimalMarks } from '../table/infer/decimal-marks.js';
import { defaultLabel, type LabelTask } from '../table/infer/default-label.js';
import { readLabelColumn, type LabelColumn } from '../table/infer/labels.js';
import { Missing } from '../table/infer/missing.js';
import { MISSING } from '../table/infer/numerals.js';
import { numberIn } from '../table/infer/quantities.js';
import { exclusionOf } from '../table/infer/roles.js';
import { areBooleans } from '../table/infer/spellings.js';
import { withoutSummaries } from '../table/infer/summary-rows.js';
import { guessType, type Guess } from '../table/infer/types.js';
import type { Label } from '../core/label.js';
import { word } from '../core/messages/message.js';
import { note, NOTE_TEXTS, type Note } from '../core/messages/notes.js';
import type { ReadTableOptions } from '../table/read.js';
import { COLUMN_TYPES, type ColumnType, type Table } from '../table/table.js';
import { warning, type Findings, type Warning } from '../core/messages/warnings.js';
import { subProgress, type CallOptions } from '../core/call.js';
import { yieldIfDue } from '../core/scheduling.js';
import { assemble, encodedWidth, isTextList, type FeatureEncoder } from '../columns/schema.js';
import {
  fitCategories,
  fitNumbers,
  readNumbers,
  readWordsAsNumbers,
  type FittedFeature,
  type Fitting,
} from '../columns/fit-feature.js';

export interface FitTableOptions {
  /** By default a column named label, class or target, or else the last if that looks like classes. */
  label?: string;
  /** By default the other columns, less row numbers, identifiers, dates and free text. */
  features?: readonly string[];
  /** Columns to carry with each example, as its payload. */
  keep?: readonly string[];
  /** Overrides the guess for some columns, by name. */
  columns?: Readonly<Record<string, ColumnType>>;
  /** What stands for a missing value, in place of NA, N/A, NaN, null and ?. */
  missing?: readonly string[];
  /** Keeps spellings apart that differ only in letter case. */
  matchCase?: boolean;
  /** Whether 01/02/2024 is the first of February. By default the column's other dates decide. */
  dayFirst?: boolean;
}

/** What a column was read as. `ordinal` is the steps of a scale, as one number. */
export type FeatureKind = FittedFeature['feature']['type'];

export interface TableReport {
  label: string;
  features: string[];
  ignored: { column: string; reason: string }[];
  /** How many rows were not trained on, as they have no label. */
  unlabelled: number;
  notes: string[];
  /** What makes the model doubtful. */
  warnings: Warning[];
  /** The same facts for programs: which rows have no label, the reasons and notes by code, and each feature's type. */
  details: {
    unlabelledRows: number[];
    ignored: Note[];
    notes: Note[];
    types: FeatureKind[];
    /** The options that were given, to read the table and to fit it. */
    options: ReadTableOptions & FitTableOptions;
  };
}

export interface TrainingSet {
  rows: Matrix;
  labels: Label[];
  /** Whether they are amounts. */
  measured: boolean;
  /** A bit for each number of the rows, which is set where a mean stands in. Absent if none does. */
  gaps?: Uint8Array;
  /** The table's rows that became `rows`. */
  trained: Table;
  /** Their indexes in the table. */
  origins: Uint32Array;
  /** How the table writes the labels that are numbers. */
  spellings: Map<Label, string>;
  /** By the name of a column that is left out, what it would be read as. */
  omittedTypes: Map<string, Guess['type']>;
  encoder: FeatureEncoder;
  report: TableReport;
}

/** A text column with more spellings than this is a feature only when it is asked for. */
const MAX_CATEGORIES = 250;

const NO_COLUMN = -1;

const isTypeMap = (value: unknown): boolean =>
  typeof value === 'object' &&
  !!value &&
  !Array.isArray(value) &&
  Object.values(value).every((type) => COLUMN_TYPES.includes(type as ColumnType));

const RULES: Record<keyof FitTableOptions, Rule> = {
  label: ['columnName', (value) => typeof value === 'string'],
  features: ['columnNames', (value) => isTextList(value) && value.length > 0],
  keep: ['columnNames', isTextList],
  columns: ['columnTypes', isTypeMap],
  missing: ['strings', isTextList],
  matchCase: BOOLEAN,
  dayFirst: BOOLEAN,
};

/** What the options and the file say of a column. `wanted` makes it a feature whatever it looks like. */
interface Orders {
  type?: Guess['type'];
  wanted: boolean;
}

type Decision = { fitted: FittedFeature } | { numbers: true } | { omitted: Note };

async function decide(
  column: Column,
  guess: Guess,
  { type, wanted }: Orders,
  positions: number[],
  fitting: Fitting,
): Promise<Decision> {
  const { warnings } = fitting.findings;
  if (column.counts[MISSING] === column.table.size) return { omitted: note('empty') };
  const omission = wanted
    ? undefined
    : exclusionOf(column, { ...guess, type: type ?? guess.type }, positions);
  if (omission?.doubtful) warnings.push(warning('likelyIdentifiers', { column: column.name }));
  if (omission) return { omitted: omission.reason };
  switch (type ?? guess.type) {
    case 'date':
      return { fitted: await (await import('../columns/date.js')).fitDates(column, fitting) };
    case 'vector':
      return {
        fitted: await (await import('../columns/vector.js')).fitVectors(column, guess, fitting),
      };
    case 'number': {
      const fitted =
        guess.type === 'category' ? await readWordsAsNumbers(column, guess, fitting) : undefined;
      if (!fitted) await readNumbers(column, guess.unit, fitting);
      return fitted ? { fitted } : { numbers: true };
    }
    case 'category': {
      const fitted = await fitCategories(
        column,
        { ordered: !type, limit: wanted ? Infinity : MAX_CATEGORIES },
        fitting,
      );
      const mixed = !type && column.numbers > column.table.size / 5 && !areBooleans(guess.texts);
      if (fitted && mixed) {
        warnings.push(
          warning('numbersAsText', { column: column.name, text: guess.nonNumeric[0] ?? '' }),
        );
      }
      return fitted ? { fitted } : { omitted: note('freeText') };
    }
  }
}

/** A mark is remembered only if the table has a fraction or grouped digits, and so really has a mark. */
async function fitAllNumbers(
  columns: Column[],
  { findings, signal }: Fitting,
): Promise<FittedFeature[]> {
  const marks = resolveDecimalMarks(columns, [], findings);
  const shown = columns.some(
    ({ table, groupedRow, values }) =>
      table.origin.options?.decimal ||
      groupedRow >= 0 ||
      values.some((value) => value % 1 > 0 || value % 1 < 0),
  );
  const commonMark = detectDecimalMark(columns) ?? '.';
  const fitted: FittedFeature[] = [];
  for (const [c, column] of columns.entries()) {
    await yieldIfDue(signal);
    fitted.push(fitNumbers(column, shown ? (marks[c] ?? commonMark) : undefined, findings));
  }
  return fitted;
}

/** Under `auto`, as amounts if that is what they are, and otherwise as classes. */
async function readLabels(
  table: Table,
  column: number,
  task: LabelTask | 'search',
  fitting: Fitting,
): Promise<LabelColumn> {
  if (task === 'search') {
    const labelled = Array.from({ length: table.size }, (_, row) => row);
    return { labels: [], labelled, unlabelled: [], spellings: new Map(), measured: false };
  }
  const fresh = (): Findings => ({ notes: [], warnings: [] });
  let findings = fresh();
  let read =
    task === 'regression'
      ? undefined
      : await readLabelColumn(table, column, fitting, findings, fitting.signal);
  const mayBeAmounts = (label: Label): boolean =>
    typeof label === 'string' && !Number.isNaN(numberIn(label));
  if (!read || (task === 'auto' && (read.measured || mayBeAmounts(read.labels[0])))) {
    const own = { ...fitting, findings: fresh() };
    const targets = await (
      await import('./read-targets.js')
    ).readTargets(table, column, !read, own);
    if (targets) [read, findings] = [targets, own.findings];
  }
  for (const each of findings.notes) fitting.findings.notes.push(each);
  fitting.findings.warnings.push(...findings.warnings);
  return read!;
}

export async function trainingSet(
  whole: Table,
  options: FitTableOptions,
  task: LabelTask | 'search',
  call: CallOptions,
): Promise<TrainingSet> {
  checkOptions(options, RULES);
  if (task === 'search') {
    checkKeys(
      options,
      Object.keys(RULES).filter((name) => name !== 'label'),
    );
  }
  if (whole.size === 0) throw knnError('onlyHeader');
  const searching = task === 'search';
  if (whole.columns.length < 2 && !searching) {
    throw knnError('oneColumn', { column: whole.columns[0] });
  }
  const { signal } = call;
  const { matchCase = false, dayFirst } = options;
  const findings: Findings = {
    notes: [...whole.origin.notes],
    warnings: [...whole.origin.warnings],
  };
  const fitting: Fitting = {
    missing: new Missing(options.missing),
    matchCase,
    dayFirst,
    findings,
    signal,
  };
  const chosenTypes = new Map(
    Object.entries(options.columns ?? {}).map(([name, type]) => [whole.find(name), type]),
  );
  const listed = options.features && new Set(options.features.map((name) => whole.find(name)));

  const notLabel = (index: number): boolean =>
    chosenTypes.get(index) === 'ignore' ||
    (!!listed?.has(index) && listed.size < whole.columns.length);
  const keep = options.keep?.length
    ? options.keep.map((name) => whole.columns[whole.find(name)])
    : undefined;
  const guessed =
    options.label === undefined && !searching ? defaultLabel(whole, task, notLabel) : undefined;
  const labelIndex = searching ? NO_COLUMN : (guessed?.column ?? whole.find(options.label!));
  const label = whole.columns[labelIndex] ?? '';
  if (listed?.has(labelIndex)) throw knnError('labelAsFeature', { column: label });
  if (guessed) findings.notes.push(note('defaultLabel', label));
  if (guessed?.warning) findings.warnings.push(guessed.warning);
  const kept = await withoutSummaries(whole, labelIndex, findings, signal);
  const body = kept.length < whole.size ? whole.select(kept) : whole;
  const { labels, labelled, unlabelled, spellings, measured } = await readLabels(
    body,
    labelIndex,
    task,
    fitting,
  );
  if (labelled.length === 0) throw knnError('noLabels', { column: label });
  const table = unlabelled.length > 0 ? body.select(labelled) : body;

  const omitted = new Map<number, Note>();
  const omittedTypes = new Map<string, Guess['type']>();
  const others = [...table.columns.keys()].filter((index) => index !== labelIndex);
  const declaredType = (index: number): ColumnType | undefined =>
    table.origin.declared?.types[index];
  for (const index of others) {
    if (chosenTypes.get(index) === 'ignore' || listed?.has(index) === false) {
      omitted.set(index, note('unlisted'));
    } else if (declaredType(index) === 'ignore' && !listed && !chosenTypes.has(index)) {
      omitted.set(index, note('declared'));
    }
  }
  const candidates = [...(listed ?? others)].filter((index) => !omitted.has(index));
  const columns = await readColumns(table, candidates, fitting.missing, subProgress(call, 0, 0.7));
  const points = detectDecimalMark(columns) === null;
  const features = new Map<Column, FittedFeature | undefined>();
  for (const column of columns) {
    await yieldIfDue(signal);
    const { index } = column;
    const given = chosenTypes.get(index) ?? declaredType(index);
    const type = given === 'ignore' ? undefined : given;
    const wanted = !!listed || chosenTypes.has(index) || others.length === 1 || type === 'number';
    const guess = guessType(column, points);
    const decision = await decide(column, guess, { type, wanted }, labelled, fitting);
    if ('omitted' in decision) {
      omitted.set(index, decision.omitted);
      omittedTypes.set(column.name, guess.type);
    } else features.set(column, 'fitted' in decision ? decision.fitted : undefined);
  }
  const ignored = [...omitted].sort(([a], [b]) => a - b);
  if (features.size === 0) {
    throw knnError('noFeatures', { ignored: ignored.map(([index]) => table.columns[index]) });
  }
  const numeric = [...features.keys()].filter((column) => !features.get(column));
  (await fitAllNumbers(numeric, fitting)).forEach((fitted, c) => features.set(numeric[c], fitted));

  const encoder: FeatureEncoder = {
    label,
    features: Array.from(features, ([{ name, index }, fitted]) => ({
      name,
      position: index,
      ...fitted!.feature,
    })),
    matchCase,
    missing: options.missing && [...options.missing],
    keep,
    // With no label, it is as if one followed the last column.
    layout: searching
      ? { width: table.columns.length + 1, label: table.columns.length }
      : { width: table.columns.length, label: labelIndex },
  };
  const report: TableReport = {
    label,
    features: encoder.features.map(({ name }) => name),
    ignored: ignored.map(([index, reason]) => ({
      column: table.columns[index],
      reason: word(reason, NOTE_TEXTS),
    })),
    unlabelled: unlabelled.length,
    notes: findings.notes.map((each) => word(each, NOTE_TEXTS)),
    warnings: findings.warnings,
    details: {
      unlabelledRows: unlabelled.map((row) => kept[row]),
      ignored: ignored.map(([, reason]) => reason),
      notes: findings.notes,
      types: encoder.features.map(({ type }) => type),
      options: { ...whole.origin.options, ...options },
    },
  };
  const cells = Array.from(features.values(), (fitted) => fitted!.cells);
  const filled = findings.notes.some(({ code }) => code === 'filled');
  const gaps = filled
    ? new Uint8Array(Math.ceil(Math.min(MAX_NUMBERS, table.size * encodedWidth(encoder)) / 8))
    : undefined;
  const rows = await assemble(encoder, cells, table.size, subProgress(call, 0.8, 1), gaps);
  const origins = Uint32Array.from(labelled, (row) => kept[row]);
  return {
    rows,
    labels,
    measured,
    gaps,
    origins,
    trained: table,
    spellings,
    omittedTypes,
    encoder,
    report,
  };
}
