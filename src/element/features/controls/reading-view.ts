/** The controls for how a file is read. */
import type { TemplateResult } from 'lit';
import type { KnnError } from '../../../core/error.js';
import type { ReadTableOptions } from '../../../table/read.js';
import type { Table } from '../../../table/table.js';
import type { ControlStrings } from '../../../locales/en/controls.js';
import { choiceField } from './fields.js';

const ENCODINGS = [
  'windows-1252',
  'windows-1250',
  'windows-1251',
  'gbk',
  'big5',
  'shift_jis',
  'euc-kr',
  'utf-16le',
  'utf-16be',
];

type Name = 'sheet' | 'header' | 'separator' | 'encoding' | 'decimal';

/** The choices that may mend each refusal. */
const MENDS: Partial<Record<KnnError['code'], Name[]>> = {
  wrongEncoding: ['encoding'],
  ambiguousNumber: ['decimal'],
  wrongCellCount: ['separator'],
  unclosedQuote: ['separator'],
  oneColumn: ['separator'],
  unknownColumn: ['header', 'separator'],
  unknownSheet: ['sheet'],
};

export interface ReadingView {
  read: ReadTableOptions;
  /** With a table, all choices that apply to its format are offered. Without, those that the error calls for. */
  table?: Table;
  error?: Error;
  onRead(read: ReadTableOptions): void;
}

export function mendsReading(error: Error): boolean {
  return (error as KnnError).code in MENDS;
}

export function readingView(
  t: ControlStrings,
  { read, table, error, onRead }: ReadingView,
): TemplateResult[] {
  const refusal = error as KnnError | undefined;
  const origin = table?.origin;
  const sheets = refusal?.code === 'unknownSheet' ? refusal.values.sheets : (table?.sheets ?? []);
  const guessesLayout = !!origin && origin.unit !== 'Record' && !origin.declared;
  const applies: Record<Name, boolean> = {
    sheet: sheets.length > 1,
    header: guessesLayout,
    separator: guessesLayout && !!origin.separator,
    encoding: origin?.unit === 'Line',
    decimal: guessesLayout,
  };
  const auto = [undefined, t.choices.auto] as const;
  const found = origin
    ? t.guessed(origin.hasHeader ? t.firstRow.names : t.firstRow.data)
    : t.choices.auto;
  const choices: Record<Name, (readonly [unknown, string])[]> = {
    sheet: [...(origin ? [] : [auto]), ...sheets.map((sheet) => [sheet, sheet] as const)],
    header: [
      [undefined, read.header === undefined ? found : t.choices.auto],
      [true, t.firstRow.names],
      [false, t.firstRow.data],
    ],
    separator: [
      auto,
      ...[',', ';', '|'].map((mark) => [mark, mark] as const),
      ['\t', t.separators.tab],
      [' ', t.separators.spaces],
    ],
    encoding: [[undefined, 'utf-8'], ...ENCODINGS.map((name) => [name, name] as const)],
    decimal: [auto, ['.', '1.5'], [',', '1,5']],
  };
  const offered = (name: Name): boolean =>
    applies[name] || read[name] !== undefined || !!(refusal && MENDS[refusal.code]?.includes(name));
  return (Object.keys(choices) as Name[])
    .filter(offered)
    .map((name) =>
      choiceField(
        t.reading[name],
        choices[name],
        name === 'sheet' ? origin?.sheet : read[name],
        (value) => onRead({ ...read, [name]: value }),
      ),
    );
}
