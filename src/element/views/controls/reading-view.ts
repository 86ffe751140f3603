/** The controls for how a file is read. */
import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { live } from 'lit/directives/live.js';
import type { KnnError } from '../../../base/error.js';
import type { ReadTableOptions } from '../../../features/table/read.js';
import type { Table } from '../../../features/table/table.js';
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

const NAMES = [
  'sheet',
  'range',
  'header',
  'separator',
  'quotes',
  'encoding',
  'decimal',
  'dayFirst',
] as const;

type Name = (typeof NAMES)[number];

/** The choices that may mend each refusal. */
const MENDS: Partial<Record<KnnError['code'], Name[]>> = {
  wrongEncoding: ['encoding'],
  ambiguousNumber: ['decimal'],
  wrongCellCount: ['separator', 'range', 'quotes'],
  unclosedQuote: ['separator', 'quotes'],
  oneColumn: ['separator', 'range'],
  unknownColumn: ['header', 'separator', 'range'],
  unknownSheet: ['sheet'],
};

interface ReadingView {
  read: ReadTableOptions;
  /** With a table, all choices that apply to its format are offered. Without, those that the error calls for. */
  table?: Table;
  error?: Error;
  /** Set for a file to classify, which has no column view. It gets every choice that may apply, and the order in dates. */
  complete?: boolean;
  onRead(read: ReadTableOptions): void;
}

export function mendsReading(error: Error): boolean {
  return (error as KnnError).code in MENDS;
}

/** It is written to only when the reading changes, so that typing is not disturbed. */
function rangeField(t: ControlStrings, { read, table, onRead }: ReadingView): TemplateResult {
  const found = table?.origin.range;
  const onChange = (event: Event): void =>
    onRead({ ...read, range: (event.target as HTMLInputElement).value.trim() || undefined });
  return html`<label class="field"
    ><span>${t.reading.range}</span
    ><input
      type="text"
      autocomplete="off"
      autocapitalize="characters"
      spellcheck="false"
      placeholder=${t.choices.auto}
      title=${t.rangeHelp}
      .value=${guard([table, read.range], () => live(read.range ?? found ?? ''))}
      @change=${onChange}
  /></label>`;
}

export function readingView(t: ControlStrings, view: ReadingView): TemplateResult[] {
  const { read, table, error, complete = false, onRead } = view;
  const refusal = error as KnnError | undefined;
  const origin = table?.origin;
  const sheets = refusal?.code === 'unknownSheet' ? refusal.values.sheets : (table?.sheets ?? []);
  const unread = complete && !origin;
  const guessesLayout = !!origin && origin.unit !== 'Record' && !origin.declared;
  const delimited = unread || (guessesLayout && origin.unit === 'Line');
  const applies: Record<Name, boolean> = {
    sheet: sheets.length > 1,
    range: unread || origin?.range !== undefined,
    header: unread || guessesLayout,
    separator: delimited,
    quotes: delimited,
    encoding: unread || origin?.unit === 'Line',
    decimal: complete || guessesLayout,
    dayFirst: complete,
  };
  const auto = [undefined, t.choices.auto] as const;
  const found = origin
    ? t.guessed(origin.hasHeader ? t.firstRow.names : t.firstRow.data)
    : t.choices.auto;
  const choices: Record<Exclude<Name, 'range'>, (readonly [unknown, string])[]> = {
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
    quotes: [auto, [true, t.quotes.enclose], [false, t.quotes.plain]],
    dayFirst: [auto, [true, t.dayFirst], [false, t.monthFirst]],
  };
  const offered = (name: Name): boolean =>
    applies[name] || read[name] !== undefined || !!(refusal && MENDS[refusal.code]?.includes(name));
  const titles = { ...t.reading, dayFirst: t.dateOrder };
  const field = (name: Name): TemplateResult => {
    if (name === 'range') return rangeField(t, view);
    // A range belongs to the sheet that it was typed for.
    const kept = name === 'sheet' ? { ...read, range: undefined } : read;
    const chosen = name === 'sheet' ? (read.sheet ?? origin?.sheet) : read[name];
    return choiceField(titles[name], choices[name], chosen, (value) =>
      onRead({ ...kept, [name]: value }),
    );
  };
  return NAMES.filter(offered).map(field);
}
