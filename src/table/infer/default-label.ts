/** Chooses the label column where none is named. */
import { cellText, nameKey, nameWords, type Table } from '../table.js';
import { warning, type Warning } from '../../core/messages/warnings.js';
import { looksLikeDate } from './dates.js';
import { MANY_CLASSES } from './measurement.js';
import { Missing } from './missing.js';
import { numberIn } from './quantities.js';
import { isIdOrDateName } from './roles.js';

export const LABEL_NAMES = ['label', 'class', 'target'];

const LIKELY_NAME =
  /(^| )(label|class|target|diagnosis|species|outcome|result|survived|churn|类别|标签)$/;
const POSSIBLE_NAME = /(^| )(category|kind|type|group|variety|status|y)$/;
const REMARKS_NAME = /(^| )(remarks?|comments?|notes?|description|url|link|备注)$/;

const SAMPLE = 1000;

/** How many columns from each end are candidates, besides those with a label-like name. */
const END_COLUMNS = 8;

const missing = new Missing();

/** What kind of label will do: classes, amounts or either. */
export type LabelTask = 'classification' | 'regression' | 'auto';

interface Profile {
  filled: number;
  text: boolean;
  /** Whether it has a few values that repeat. */
  classes: boolean;
  /** Whether it is plainly something else: a measurement, a date, an identifier or a remark. */
  notClasses: boolean;
  /** Whether it holds numbers that are no dates or identifiers. */
  amounts: boolean;
}

function profileOf(table: Table, column: number): Profile {
  const step = Math.max(1, Math.floor(table.size / SAMPLE));
  const texts: string[] = [];
  let filled = 0;
  // Every row may have to be looked at, as the labelled ones can be few, and anywhere.
  for (let row = 0; row < table.size; row += filled > 0 ? step : 1) {
    const text = cellText(table.cell(row, column));
    if (text !== '') filled++;
    if (!missing.asText(text)) texts.push(text);
  }
  const distinct = new Set(texts).size;
  const numbers = texts.map(numberIn).filter(Number.isFinite);
  const text = numbers.length < texts.length / 2;
  const many = distinct > Math.max(MANY_CLASSES, texts.length / (text ? 3 : 20));
  const fractional = !text && distinct > texts.length / 2 && !numbers.every(Number.isInteger);
  const unique = distinct === texts.length && (distinct >= 5 || filled * step < table.size / 2);
  const name = table.columns[column];
  const other =
    isIdOrDateName(name) ||
    REMARKS_NAME.test(nameWords(name)) ||
    /^[[{]/.test(texts[0]) ||
    (texts.length > 0 && texts.every(looksLikeDate));
  const notClasses = many || fractional || unique || other;
  return {
    filled,
    text,
    notClasses,
    amounts: !text && !other && distinct > 1,
    classes: !notClasses && distinct >= 2 && distinct <= texts.length / 2,
  };
}

/** `excluded` columns are never chosen, unless there is no other. */
export function defaultLabel(
  table: Table,
  task: LabelTask,
  excluded: (column: number) => boolean = () => false,
): { column: number; warning?: Warning } {
  const { columns, origin } = table;
  const allowed = [...columns.keys()].filter((column) => !excluded(column));
  const keys = allowed.map((column) => nameKey(columns[column]));
  const named = LABEL_NAMES.map((name) => keys.indexOf(name)).find((at) => at >= 0);
  if (origin.declared?.label !== undefined && !excluded(origin.declared.label)) {
    return { column: origin.declared.label };
  }
  if (named !== undefined) return { column: allowed[named] };

  const profiles = new Map<number, Profile>();
  const profile = (column: number): Profile =>
    profiles.get(column) ?? profiles.set(column, profileOf(table, column)).get(column)!;
  const last = allowed.findLast((column) => profile(column).filled > 0) ?? 0;
  if (task === 'regression') {
    return { column: allowed.findLast((column) => profile(column).amounts) ?? last };
  }
  const before = allowed.filter((column) => column < last);
  const byName = (pattern: RegExp): number | undefined =>
    before.findLast(
      (column) => pattern.test(nameWords(columns[column])) && profile(column).classes,
    );
  const likely = LIKELY_NAME.test(nameWords(columns[last])) ? undefined : byName(LIKELY_NAME);
  if (!profile(last).notClasses) {
    const other = likely === undefined ? undefined : columns[likely];
    return {
      column: last,
      warning:
        other === undefined ? undefined : warning('otherLabel', { column: columns[last], other }),
    };
  }
  // A label is usually first or last, but for identifiers before it and remarks after it.
  const fromStart = before.slice(0, END_COLUMNS).find((column) => !profile(column).notClasses);
  const fromEnd = before.slice(-END_COLUMNS).findLast((column) => !profile(column).notClasses);
  const nextToEnd =
    profile(last).text || isIdOrDateName(columns[last])
      ? [fromEnd, fromStart]
      : [fromStart, fromEnd];
  const plausible = (column?: number): boolean =>
    column !== undefined &&
    profile(column).classes &&
    (profile(column).text || column <= 1 || column === last - 1);
  const candidates = nextToEnd.filter(plausible);
  const column =
    likely ??
    byName(POSSIBLE_NAME) ??
    candidates.find((each) => profile(each!).text) ??
    candidates.find((each) => !origin.hasHeader || (profile(last).text && each === fromEnd));
  if (column === undefined || LIKELY_NAME.test(nameWords(columns[last]))) return { column: last };
  // A numeric last column is the regression target, unless the column of classes comes first or
  // has a label-like name.
  if (
    task === 'auto' &&
    origin.hasHeader &&
    profile(last).amounts &&
    column !== likely &&
    column !== fromStart
  ) {
    return {
      column: last,
      warning: warning('otherLabel', { column: columns[last], other: columns[column] }),
    };
  }
  return {
    column,
    warning: warning('guessedLabel', { column: columns[column], last: columns[last] }),
  };
}
