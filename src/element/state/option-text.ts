/** What the text of an option's attribute stands for. Text that means nothing stays as it is, so that the refusal quotes it. */
import { OPTIONS, type Notation, type OptionName } from '../../model/options.js';

const NUMERAL = /^\s*[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf(inity)?)\s*$/i;

const PARSERS: Record<Notation, (text: string) => unknown> = {
  text: (text) => text,
  number: (text) => (NUMERAL.test(text) ? Number(text.replace(/inf(inity)?/i, 'Infinity')) : text),
  boolean: (text) => /^\s*(true)?\s*$/i.test(text) || (!/^\s*(false|off)\s*$/i.test(text) && text),
  share: (text) => PARSERS.boolean(text) && PARSERS.number(text),
  /** JSON, in which a list of numbers needs no brackets. */
  factors(text) {
    try {
      return JSON.parse(/^\s*[[{]/.test(text) ? text : `[${text.replace(/(^|[ ,])\./g, '$10.')}]`);
    } catch {
      return text;
    }
  },
};

export function parseOption(name: OptionName, text: string): unknown {
  return PARSERS[OPTIONS[name].notation ?? 'text'](text) ?? text;
}
