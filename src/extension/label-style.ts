/** Writes a model's answers as its label column would have them. */
import { KnnRegressor, type Label, type Table, type TableReport } from '../index.js';
import { amountWriter, type AmountWriter, type Sample } from './amount-style.js';
import { columnOf } from './gaps.js';

export type LabelWriter = (label: Label, significant?: number) => string;

/** The mark by which `1,234` or `1.234` in the label column was read. */
function markInForce({ label, details: { notes, options } }: TableReport, texts: string[]): string {
  if (options.decimal) return options.decimal;
  const grouped = notes.find(({ code, values }) => code === 'grouped' && values[0] === label);
  const groupMark = /\d([.,])\d{3}(?!\d)/.exec(String(grouped?.values[1]))?.[1];
  if (groupMark) return groupMark === ',' ? '.' : ',';
  const own = texts.map((text) => /\d([.,])\d/.exec(text)?.[1]).find(Boolean);
  return own ?? (notes.some(({ code }) => code === 'decimalComma') ? ',' : '.');
}

/** A fit of its own pairs each cell with its amount, whatever the user has since relabelled or removed. */
async function readAmountStyle(table: Table, report: TableReport): Promise<AmountWriter> {
  const { label, features } = report;
  const { columns, missing, missingIn, dayFirst } = report.details.options;
  const reader = new KnnRegressor({ k: 1, scale: 'none' });
  try {
    const options = { label, features, columns, missing, missingIn, dayFirst, keep: [label] };
    await reader.fitTable(table, options);
    const { labels, payloads } = await reader.examples({ columns: [] });
    const samples = labels.map((value, i): Sample => ({
      value: Number(value),
      text: String((payloads![i] as Record<string, unknown>)[label]),
    }));
    const texts = samples.map(({ text }) => text);
    return amountWriter(samples, markInForce(report, texts));
  } finally {
    reader.dispose();
  }
}

export async function labelWriter(
  table: Table,
  report: TableReport,
  amounts: boolean,
): Promise<LabelWriter> {
  if (amounts) {
    const write = await readAmountStyle(table, report);
    return (label, significant) => write(Number(label), significant);
  }
  // A class that is a number has lost its spelling: `1,5` and `2.0` are 1.5 and 2.
  const texts = columnOf(table, table.columns.indexOf(report.label)).filter(Boolean);
  const spellings = new Map<Label, string>(
    texts.reverse().map((text) => [Number(text.replace(',', '.')), text]),
  );
  return (label) => spellings.get(label) ?? String(label);
}
