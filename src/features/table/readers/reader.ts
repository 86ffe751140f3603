import type { CallOptions } from '../../../base/call.js';
import { lazy, type Lazy } from '../../../base/lazy.js';
import type { ReadTableOptions } from '../read.js';
import type { Table } from '../table.js';

/** A text file: its first piece, which is long enough to tell its format by, and the others. */
export interface OpenText {
  first: string;
  rest: AsyncIterable<string>;
  /** The same text from its start. */
  again(): Promise<OpenText>;
}

export type ReaderOptions = ReadTableOptions & Wanted;

export type Read<Input> = (
  input: Input,
  options: ReaderOptions,
  call: CallOptions,
) => Promise<Table>;

/** A format. `sniff` sees how a file starts, and the code that reads it loads only if that fits. */
interface Reader<Input> {
  sniff(start: string): boolean;
  load: Lazy<{ read: Read<Input> }>;
}

/** Their `sniff` gets the file's first bytes as a Latin-1 string. */
export const BINARY_READERS: Reader<Uint8Array>[] = [
  {
    sniff: (start) => ['PK\x03\x04', '\xd0\xcf\x11\xe0'].some((mark) => start.startsWith(mark)),
    load: lazy(() => import('./workbook.js')),
  },
  { sniff: (start) => start.startsWith('PAR1\x15'), load: lazy(() => import('./parquet.js')) },
  { sniff: (start) => start.startsWith('\x93NUMPY'), load: lazy(() => import('./npy.js')) },
];

/** A comment or a Markdown fence may come first, which the parser will then name. A header such as `[mm],x` is no JSON. */
const JSON_START = /^\s*((\/\/|\/\*|```).*\n\s*)?(\[\s*[[\]{]|\{\s*["'}])/;

const ARFF_START = /^@relation\s/i;

/** A label starts or ends the first line. With a separator straight after or before it, it is a cell of a CSV file. */
const FASTTEXT_START = /^\s*(__label__[^\s,;|]+,?[ \t]|.*[^\s,;|][ \t]+__label__\S+ *(\n|$))/;
const LIBSVM_LINE =
  /^[-+]?[\d.]+(e[-+]?\d+)?([ \t]+qid:\d+)?[ \t]+\d+:[-+.\d]+(e[-+]?\d+)?([ \t]+\d+:|[ \t]*(#|$))/i;
const ORANGE_TYPE = /^(|[cdst]|continuous|discrete|string|text|time|\S+( \S+)+)$/;
const ORANGE_FLAG = /^(|class|meta|ignore|weight|[cmiw]|[^=]+=.*)$/;

function lines(start: string, comment: string): string[] {
  return start
    .split('\n', 1000)
    .filter((line) => line.trim() && !line.trimStart().startsWith(comment));
}

/** In Orange's format, a line of types and a line of roles follow the column names. */
function isOrange(start: string): boolean {
  const [, types, flags] = start
    .split('\n', 3)
    .map((line) => line.split(/[\t,]/).map((cell) => cell.trim()));
  const declares =
    types?.some((type) => /^(continuous|discrete)$/.test(type)) || flags?.includes('class');
  return (
    !!flags &&
    types.length > 1 &&
    !!declares &&
    types.every((type) => ORANGE_TYPE.test(type)) &&
    flags.every((flag) => flag.split(' ').every((word) => ORANGE_FLAG.test(word)))
  );
}

/** `1 12:30` could be a time, so some line must have two `index:value` pairs, or an index of 0 or 1. */
function isLibsvm(start: string): boolean {
  const sample = lines(start, '#')
    .slice(0, 20)
    .filter((line) => !/^[-+]?[\d.]+\s*$/.test(line));
  return (
    sample.every((line) => LIBSVM_LINE.test(line.trim())) &&
    sample.some((line) => /:.*:|\s[01]:/.test(line))
  );
}

/** Text that none of these matches is read as CSV or other delimited text. */
export const TEXT_READERS: Reader<OpenText>[] = [
  { sniff: (start) => JSON_START.test(start), load: lazy(() => import('./json.js')) },
  {
    sniff: (start) => ARFF_START.test(lines(start, '%')[0]?.trimStart() ?? ''),
    load: lazy(() => import('./arff.js')),
  },
  { sniff: (start) => FASTTEXT_START.test(start), load: lazy(() => import('./fasttext.js')) },
  { sniff: isLibsvm, load: lazy(() => import('./libsvm.js')) },
  { sniff: isOrange, load: lazy(() => import('./orange.js')) },
];

/** What a model expects of a file. */
export interface Wanted {
  /** Its features' names. Of a workbook, the sheet that has them is read. */
  wanted?: readonly string[];
  /** Set if its only feature is a text, so that a file may have one on each line. */
  loneText?: boolean;
}
