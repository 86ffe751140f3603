/** How statements tell money out from money in: by a mark such as DR, or by a column for each. */
import type { NumberSpec } from '../plugin.js';
import { nameWords } from '../table.js';
import type { Column } from './columns.js';
import { MISSING, WORD } from './numerals.js';
import { isCurrency, parseQuantity } from './quantities.js';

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

/**
 * The side that is negative, if these cells are amounts with such marks. That is the debit, unless only credits
 * are marked: the unmarked amounts keep their sign, so that one of them reads the same in any later table.
 */
export function negativeSide(texts: string[]): Side | undefined {
  const marked = texts.flatMap((text) => splitMark(text) ?? []);
  const sides = new Set(marked.map(({ side }) => side));
  // A letter may be a seat or a unit, and Cr is also ten million rupees. Cents show that they are not.
  const isClear = ({ mark, amount }: (typeof marked)[0]): boolean =>
    /^(d[rb]|debit|credit)$/i.test(mark) ||
    mark === 'CR' ||
    (/[.,]\d\d(?!\d)/.test(amount) && (sides.size === 2 || mark.length > 1));
  const clear = marked.some(({ mark }) => /^d[rb]$/i.test(mark)) || marked.every(isClear);
  const units = new Set(
    texts.map(signWriter('debit')).flatMap((text) => parseQuantity(text)?.unit ?? []),
  );
  if (marked.length === 0 || !clear || units.size !== 1) return undefined;
  const bare = texts.filter((text) => !splitMark(text) && parseQuantity(text));
  return sides.has('debit') || bare.length === 0 || bare.some(isNegative) ? 'debit' : 'credit';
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

/** The columns of money out and money in. In those, an empty cell is 0. */
export function sideColumns(columns: Column[]): Set<Column> {
  const numeric = columns.filter(({ counts }) => counts[WORD] === 0);
  const [outs, ins] = [MONEY_OUT, MONEY_IN].map((pattern) =>
    numeric.filter(({ name }) => pattern.test(nameWords(name))).slice(0, 4),
  );
  const named = outs.flatMap((a) => ins.map((b) => [a, b]));
  const neighbours = numeric.slice(1).map((b, i) => [numeric[i], b]);
  const hasGaps = ({ counts }: Column): boolean => counts[MISSING] > 0;
  return new Set(
    [
      ...named.filter(([a, b]) => a !== b && areSides(a, b, true)),
      ...neighbours.filter(
        ([a, b]) => b.index === a.index + 1 && [a, b].every(hasGaps) && areSides(a, b, false),
      ),
    ].flat(),
  );
}
