/** Prints results as Markdown, in the form that docs/benchmarks.md keeps them. */
import { median } from './page/measure.js';

export function number(value) {
  return Number(value.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 4 });
}

export function duration(ms) {
  return ms >= 1000 ? `${number(ms / 1000)} s` : `${number(ms)} ms`;
}

export function times(ratio) {
  return `${number(ratio)}×`;
}

export function points(share) {
  return (100 * share).toFixed(1);
}

export function mean(values) {
  return values.reduce((a, b) => a + b) / values.length;
}

export function geometricMean(values) {
  return Math.exp(mean(values.map(Math.log)));
}

export function megabytes(bytes) {
  return `${number(bytes / 1e6)} MB`;
}

/** The median of several runs, with their range. */
export function spread(values, unit) {
  return `${unit(median(values))} (${unit(Math.min(...values))} to ${unit(Math.max(...values))})`;
}

export function table(title, header, rows) {
  const lines = [header, header.map(() => '---'), ...rows].map(
    (cells) => `| ${cells.join(' | ')} |`,
  );
  console.log(`\n### ${title}\n\n${lines.join('\n')}`);
}

/** A wrong answer, unlike a slow one, fails the benchmark. */
export function checked(what, actual, expected) {
  if (actual === expected) return actual.toLocaleString('en');
  process.exitCode = 1;
  return `WRONG: ${what} is ${actual}, not ${expected}`;
}
