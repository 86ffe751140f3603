/**
 * Lets `numfmt` say which of a workbook's formats are dates. The workbook library goes by their letters, and takes
 * `[$€-de-DE]` for one. So it is shown a plain format of the right kind, which carries the real one as character codes.
 */
import { isDateFormat } from 'numfmt';

const NUMBER_FORMAT = /(<(?:\w+:)?numFmt\s[^<>]*?formatCode=")([^"]+)/g;
const ENTITY = /&(quot|apos|lt|gt|amp|#x?[\da-fA-F]+);/g;
const NAMED: Record<string, string> = { quot: '"', apos: "'", lt: '<', gt: '>', amp: '&' };

/** Changes the XML of a workbook's styles. */
export function withPlainFormats(styles: string): string {
  return styles.replace(NUMBER_FORMAT, (_, start: string, attribute: string) => {
    const format = attribute.replace(
      ENTITY,
      (_, name: string) => NAMED[name] ?? String.fromCharCode(Number(`0${name.slice(1)}`)),
    );
    const codes = format.split('').map((character) => character.charCodeAt(0));
    return `${start}${isDateFormat(format) ? 'yyyy' : '0'}&quot;${codes.join(' ')}&quot;`;
  });
}

/** The format that a cell's style stands for. A built-in one stands for itself. */
export function realFormat(format: string): string {
  const codes = /^(?:yyyy|0)"([\d ]+)"$/.exec(format)?.[1].split(' ');
  return codes?.map((code) => String.fromCharCode(Number(code))).join('') ?? format;
}
