/** Chooses the label column where none is named. */
import { MANY_CLASSES } from '../../../model/label.js';
import { doubtOf, type Doubt } from '../messages.js';
import { cellText, nameKey, nameWords, type Table } from '../table.js';
import { inHours, looksLikeDate } from './dates.js';
import { Missing } from './missing.js';
import { arePhrases } from './phrases.js';
import { numberIn } from './quantities.js';
import { isIdOrDateName, workingAfter } from './roles.js';

export const LABEL_NAMES = ['label', 'class', 'target'];

const LIKELY_NAME =
  /(^| )(label|class|target|diagnosis|species|outcome|result|survived|churn|attrition|admit|admitted|approved|类别|标签)$|^(category|y|clase|classe|klasse|kelas)$|^label /;
const POSSIBLE_NAME = /(^| )(category|cat|kind|type|group|variety|status|cluster|output|y)$/;
const AMOUNT_NAME =
  /(^| )(price|cost|rent|salary|sales|revenue|profit|charges|yield|output|价格)$|^y( |$)/;
const REMARKS_NAME = /(^| )(remarks?|comments?|notes?|description|url|link|备注)$/;

const SAMPLE = 1000;

/** Phrases that are longer than this on average are no names of classes. */
const SENTENCE_LENGTH = 30;

/** How many columns from each end are candidates, besides those with a label-like name. */
const END_COLUMNS = 8;

const missing = new Missing();

/** What kind of label will do: classes, amounts or either. */
export type LabelTask = 'classification' | 'regression' | 'auto';

interface Profile {
  filled: number;
  text: boolean;
  /** Whether it has a few values that repeat. */
  classes?: boolean;
  /** Whether it is plainly something else: a measurement, a date, an identifier or a remark. */
  notClasses: boolean;
  /** Whether it holds numbers that are no dates or identifiers. */
  amounts?: boolean;
  distinct: number;
  /** Whether it holds free text of some length, which is no rival for a label. */
  sentences?: boolean;
}

function profileOf(table: Table, column: number): Profile {
  if (table.list(0, column)) {
    return { filled: table.size, distinct: table.size, text: true, notClasses: true };
  }
  const step = Math.max(1, Math.floor(table.size / SAMPLE));
  const texts: string[] = [];
  let filled = 0;
  // Every row may have to be looked at, as the labelled ones can be few, and anywhere.
  for (let row = 0; row < table.size; row += filled > 0 ? step : 1) {
    const text = cellText(inHours(table.cell(row, column)));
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
    distinct,
    text,
    notClasses,
    sentences:
      text && many && texts.join('').length > SENTENCE_LENGTH * texts.length && arePhrases(texts),
    amounts: !text && !other && distinct > 1,
    classes: !notClasses && distinct >= 2 && distinct <= texts.length / 2,
  };
}

/** A choice, with another column that is about as likely. */
type LabelChoice = [column: number, rival?: number];

/** The columns that may be the label, in order, of which the last is the usual place for one. */
class Candidates {
  readonly columns: number[];
  readonly last: number;
  /** A column of remarks that follows it. */
  readonly remarks?: number;
  readonly #table: Table;
  readonly #profiles = new Map<number, Profile>();

  constructor(table: Table, allowed: number[]) {
    this.#table = table;
    const working = workingAfter(table);
    const isPossible = (column: number): boolean =>
      column < working && this.profile(column).filled > 0;
    const end = allowed.findLast(isPossible) ?? allowed.at(-1) ?? 0;
    this.last =
      allowed.findLast(
        (column) => column > 0 && isPossible(column) && !this.isNamed(column, REMARKS_NAME),
      ) ?? end;
    this.remarks = end > this.last ? end : undefined;
    this.columns = allowed.filter((column) => column <= this.last);
  }

  profile(column: number): Profile {
    if (!this.#profiles.has(column)) this.#profiles.set(column, profileOf(this.#table, column));
    return this.#profiles.get(column)!;
  }

  isNamed(column: number, pattern: RegExp): boolean {
    return pattern.test(nameWords(this.#table.columns[column]));
  }

  /** Those before the last that have such a name and such values, latest first. */
  named(pattern: RegExp, kind: 'classes' | 'amounts'): number[] {
    return this.columns
      .filter(
        (column) =>
          column < this.last && this.isNamed(column, pattern) && this.profile(column)[kind],
      )
      .reverse();
  }
}

function pickAmounts(candidates: Candidates): LabelChoice {
  const last =
    candidates.columns.findLast((column) => candidates.profile(column).amounts) ?? candidates.last;
  const [named] = candidates.named(AMOUNT_NAME, 'amounts').filter((column) => column < last);
  if (named === undefined || candidates.isNamed(last, LIKELY_NAME)) return [last];
  return candidates.isNamed(last, AMOUNT_NAME) || named > 1 ? [last, named] : [named, last];
}

/** A name outranks a place. Failing both, a label is first or last, but for identifiers before it and remarks after it. */
function pickClasses(
  candidates: Candidates,
  { columns: names, origin }: Table,
  orAmounts: boolean,
): LabelChoice {
  const { last } = candidates;
  const profile = (column: number): Profile => candidates.profile(column);
  const end = profile(last);
  const [likely] = candidates.named(LIKELY_NAME, 'classes');
  const [possible] = candidates.named(POSSIBLE_NAME, 'classes');
  if (candidates.isNamed(last, LIKELY_NAME)) return [last, likely];
  if (likely !== undefined) {
    return end.classes && candidates.isNamed(last, POSSIBLE_NAME) ? [last, likely] : [likely, last];
  }

  const before = candidates.columns.slice(0, -1);
  const fromStart = before.slice(0, END_COLUMNS).find((column) => !profile(column).notClasses);
  const fromEnd = before.slice(-END_COLUMNS).findLast((column) => !profile(column).notClasses);
  const twoValued =
    fromStart !== undefined &&
    fromStart <= 1 &&
    profile(fromStart).classes &&
    profile(fromStart).distinct === 2
      ? fromStart
      : undefined;
  if (!end.notClasses) {
    if (end.text || candidates.isNamed(last, POSSIBLE_NAME) || end.distinct <= 2) return [last];
    // Whole numbers that seldom repeat are more likely counts.
    return !end.classes && twoValued !== undefined
      ? [twoValued, last]
      : [last, origin.hasHeader ? (twoValued ?? possible) : undefined];
  }
  const plausible = (
    end.text || isIdOrDateName(names[last]) ? [fromEnd, fromStart] : [fromStart, fromEnd]
  ).filter(
    (column) =>
      column !== undefined &&
      profile(column).classes &&
      (profile(column).text || column <= 1 || column === last - 1),
  );
  const column =
    possible ??
    plausible.find((each) => profile(each!).text) ??
    plausible.find((each) => !origin.hasHeader || (end.text && each === fromEnd)) ??
    (orAmounts && end.amounts ? undefined : twoValued);
  if (
    orAmounts &&
    origin.hasHeader &&
    end.amounts &&
    (column === undefined || column !== fromStart || candidates.isNamed(last, AMOUNT_NAME))
  ) {
    const [amounts, rival] = pickAmounts(candidates);
    return [
      amounts,
      rival ??
        (column === fromStart ? undefined : column) ??
        (candidates.isNamed(last, AMOUNT_NAME) ? undefined : twoValued),
    ];
  }
  return column === undefined ? [last] : [column, last];
}

/** `excluded` columns are never chosen, unless there is no other. */
export function defaultLabel(
  table: Table,
  task: LabelTask,
  excluded: (column: number) => boolean = () => false,
): { column: number; warning?: Doubt } {
  const { columns } = table;
  const { declared } = table.origin;
  if (declared?.label !== undefined && !excluded(declared.label)) return { column: declared.label };
  const allowed = [...columns.keys()].filter(
    (column) => !excluded(column) && declared?.types[column] !== 'ignore',
  );
  const keys = allowed.map((column) => nameKey(columns[column]));
  const named = LABEL_NAMES.map((name) => keys.indexOf(name)).find((at) => at >= 0);
  if (named !== undefined) return { column: allowed[named] };

  const candidates = new Candidates(table, allowed);
  const [column, rival = candidates.remarks] =
    task === 'regression'
      ? pickAmounts(candidates)
      : pickClasses(candidates, table, task === 'auto');
  if (
    rival === undefined ||
    (rival !== candidates.remarks && candidates.profile(rival).sentences)
  ) {
    return { column };
  }
  const [chosen, other] = [columns[column], columns[rival]];
  return {
    column,
    warning:
      rival > column
        ? doubtOf('guessedLabel', { column: chosen, last: other })
        : doubtOf('otherLabel', { column: chosen, other }),
  };
}
