/** Delimited text that has quotes. */
import Papa from 'papaparse';

/** With `more`, the text's last row may be unfinished, and is left as `rest`. */
export type Splitter = (
  text: string,
  separator: string,
  more: boolean,
) => { rows: string[][]; misquoted: Set<number | undefined>; rest: string };

/** `Papa.Parser` can stop at an unfinished row, which its public API cannot. So its version is pinned. */
export const splitQuoted: Splitter = (text, separator, more) => {
  const parser = new Papa.Parser({ delimiter: separator, newline: '\n' });
  const { data, errors, meta } = parser.parse(text, 0, more) as Papa.ParseResult<string[]>;
  return {
    rows: data,
    misquoted: new Set(errors.map(({ row }) => row)),
    rest: text.slice(meta.cursor),
  };
};

/** A cell such as `"Big" one` starts with a quote but is not quoted. This quotes it, so it stays as typed. */
export function requoted(text: string, separator: string): string {
  const mark = `\\u{${separator.codePointAt(0)!.toString(16)}}`;
  const cell = new RegExp(`(?<=^|${mark})"[^"${mark}\\n]+" *[^ "${mark}\\n][^${mark}\\n]*`, 'gmu');
  return text.replace(cell, (typed) => `"${typed.replaceAll('"', '""')}"`);
}
