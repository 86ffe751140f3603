import { byBounds, parseBand, type Band } from '../infer/bands.js';

/** A function that gives the position of the one band that a text spells, or that holds its amount. */
export function bandFinder(names: readonly string[]): (text: string) => number | undefined {
  const bands = names.map(parseBand);
  return (text) => {
    const given = parseBand(text);
    const fits = (band?: Band): boolean =>
      !!given &&
      band?.measure === given.measure &&
      (given.low < given.high
        ? byBounds(band, given) === 0
        : band.low <= given.low && given.low <= band.high);
    const position = bands.findIndex(fits);
    return position >= 0 && position === bands.findLastIndex(fits) ? position : undefined;
  };
}
