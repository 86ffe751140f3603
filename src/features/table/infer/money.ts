/** How statements tell money out from money in: by a mark such as DR, or by a column for each. */
import { yieldIfDue } from '../../../base/scheduling.js';
import type { NumberSpec } from '../plugin.js';
import { nameWords } from '../table.js';
import { readColumns, type Column } from './columns.js';
import { MISSING, WORD } from './numerals.js';
import { isCurrency, parseQuantity } from './quantities.js';
import { guessType } from './types.js';

export type Side = NonNullable<NumberSpec['minus']>;

const DEBIT = 'debit|dr|db|af|d|s';
const MARK = `\\(?(${DEBIT}|credit|cr|bij|c|h)\\.?\\)?`;
const MARKED = new RegExp(`^${MARK}\\s+(.*\\d.*)$|^(.*\\d.*?)\\s*(?<!\\p{L})${MARK}$`, 'iu');
const IS_DEBIT = new RegExp(`^(${DEBIT})$`, 'i');

const MAX_LENGTH = 60;

function splitMark(text: string): { mark: string; side: Side; amount: string } | undefined {
  const parts = text.length <= MAX_LENGTH && MARKED.exec(text);
  if (!parts) return undefined;
  const mark = parts[1] ?? parts[4];
  return { mark, side: IS_DEBIT.test(mark) ? 'debit' : 'credit', amount: parts[2] ?? parts[3] };
}

/** Gives a function that writes a marked amount with a sign in place of its mark. */
export function signWriter(minus?: Side): (text: string) => string {
  return (text) => {
    const marked = minus && splitMark(text);
    if (!marked) return text;
    return marked.side === minus ? `-${marked.amount.replace(/[-−+()]/g, '')}` : marked.amount;
  };
}

const isNegative = (text: string): boolean => !!parseQuantity(text)?.numerals[0].startsWith('-');

/** The sides that some cells mark, and whether the others are amounts with no sign. Nothing unless the marks are those of money. */
function marksIn(texts: string[]): { sides: Set<Side>; unsigned: boolean } | undefined {
  const marked = texts.flatMap((text) => splitMark(text) ?? []);
  if (marked.length === 0) return undefined;
  const sides = new Set(marked.map(({ side }) => side));
  const bare = texts.filter((text) => !splitMark(text) && parseQuantity(text));
  const unsigned = bare.length > 0 && !bare.some(isNegative);
  // A letter may be a seat or a unit, and Cr is also ten million rupees. Cents and another side show that they are not.
  const isClear = ({ mark, amount }: (typeof marked)[0]): boolean =>
    /^(debit|credit)$/i.test(mark) ||
    mark === 'CR' ||
    (/[.,]\d\d(?!\d)/.test(amount) &&
      (sides.size === 2 ||
        mark.length > 1 ||
        (unsigned &&
          !isNegative(amount) &&
          (mark === 'D' || /^[SH],/.test(mark + amount.at(-3))))));
  const clear = marked.some(({ mark }) => /^d[rb]$/i.test(mark)) || marked.every(isClear);
  const units = new Set(
    texts.map(signWriter('debit')).flatMap((text) => parseQuantity(text)?.unit ?? []),
  );
  return clear && units.size === 1 ? { sides, unsigned } : undefined;
}

/** A sample of a column's cells, with the first of the few marked ones that a long statement may have. */
function sampleOf(column: Column): string[] {
  if (column.counts[WORD] === 0) return [];
  return [...column.sample(), column.forms.indexOf(WORD)].map((row) => column.text(row));
}

/**
 * The side that is negative, if a column has amounts with such marks. That is the debit, unless only credits
 * are marked: the unmarked amounts then keep their sign, so that one of them reads the same in a later row.
 */
export function negativeSide(column: Column): Side | undefined {
  const marks = marksIn(sampleOf(column));
  return marks && (marks.sides.has('debit') || !marks.unsigned ? 'debit' : 'credit');
}

/**
 * Reads the words of a later table's column as the examples' were read. Where it marks only one side, its unmarked
 * amounts are the other. Gives the rows whose sign that changes.
 */
export async function readLaterAmounts(column: Column, spec: NumberSpec): Promise<number[]> {
  const { sides, unsigned } = marksIn(sampleOf(column)) ?? {};
  const marked = unsigned && sides!.size === 1 ? [...sides!][0] : undefined;
  // A card's first statement may have had no credit to mark.
  const minus =
    spec.minus ?? (marked === 'credit' && !splitMark(`1 ${spec.unit}`) ? marked : undefined);
  await column.readQuantities({ unit: spec.unit, signed: signWriter(minus) });
  if (spec.emptyIsZero) column.fillGapsWithZero();
  if (!marked || !minus || marked === minus) return [];
  return [...column.values.keys()].filter((row) => !splitMark(column.text(row)));
}

/** The currencies of a sample of cells, if it is mostly amounts in more than one. */
export function mixedCurrencies(texts: string[]): string[] | undefined {
  const units = texts.flatMap((text) => parseQuantity(text)?.unit ?? []).filter(isCurrency);
  const different = [...new Set(units)];
  return 2 * units.length > texts.length && different.length > 1 ? different : undefined;
}

/** These match a column's name, in lower case with one space between its words. */
const MONEY_OUT =
  /(^| )(d[eé]bit[os]*|debet|dr|withdrawals?|out|outflow|spent|expenses?|payments?|soll|ausgang|ausgaben?|cargos?|uscite|af)( |$)|支出|借方|出金/;
const MONEY_IN =
  /(^| )(cr[eé]dit[os]*|cr|deposits?|in|inflow|received|income|receipts?|haben|eingang|einnahmen?|abonos?|entrate|bij)( |$)|收入|贷方|入金/;

/** One row in this many may have both sides, or neither. */
const EXCEPTIONS = 10;

/** A row has an amount in one or the other. Columns without such names must be neighbours, and hardly a row may lack both. */
function areSides(a: Column, b: Column, named: boolean): boolean {
  let [both, neither] = [0, 0];
  for (let row = 0; row < a.values.length; row++) {
    if (a.values[row] && b.values[row]) both++;
    else if (a.forms[row] === MISSING && b.forms[row] === MISSING) neither++;
  }
  const fewest = Math.min(
    ...[a, b].map(({ numbers, counts }) => Math.min(numbers, counts[MISSING])),
  );
  return named
    ? EXCEPTIONS * both <= a.values.length
    : both === 0 && EXCEPTIONS * neither <= a.values.length && fewest > neither + 1;
}

/** A table has no more columns of one side than this. */
const MAX_NAMED = 4;

/** Those of `features` that hold money out or money in, where an empty cell is 0. The other side need not be among the columns that were `read`. */
export async function sideColumns(features: Column[], read: Column[]): Promise<Set<Column>> {
  const [{ table, missing, signal }] = read;
  const known = new Map(read.map((column) => [column.index, column]));
  const [outs, ins] = [MONEY_OUT, MONEY_IN].map((pattern) =>
    table.columns
      .flatMap((name, i) => (pattern.test(nameWords(name)) ? i : []))
      .slice(0, MAX_NAMED),
  );
  async function columnAt(index: number): Promise<Column> {
    if (!known.has(index)) {
      const [column] = await readColumns(table, [index], missing, { signal });
      await column.readQuantities(await guessType(column));
      known.set(index, column);
    }
    return known.get(index)!;
  }
  const sides = new Set<Column>();
  for (const own of features) {
    const { index, counts } = own;
    const named = outs.includes(index) ? ins : ins.includes(index) ? outs : [];
    const neighbours = counts[MISSING] > 0 ? [index - 1, index + 1] : [];
    for (const at of [...named, ...neighbours]) {
      if (at === index || table.columns[at] === undefined || sides.has(own)) continue;
      await yieldIfDue(signal);
      const other = await columnAt(at);
      if (other.counts[WORD] === 0 && areSides(own, other, named.includes(at))) {
        sides.add(own);
        if (features.includes(other)) sides.add(other);
      }
    }
  }
  return sides;
}
