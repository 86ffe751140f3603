/** Shows a neighbour's text with the words that it shares with the query's. */
import { html } from 'lit';
import { placedWords } from '../../../features/text/words.js';

/** Words are marked in this many characters. The rest of a text follows unmarked. */
const MARKED_LENGTH = 5000;

/** Gives a function that marks the query's words in another text. Both stay text. */
export function sharedWordMarker(query: string): (text: string) => unknown[] {
  const known = new Set(placedWords(query).map(({ word }) => word));
  return (text) => {
    const runs: [start: number, end: number][] = [];
    for (const { word, start, end } of placedWords(text.slice(0, MARKED_LENGTH))) {
      if (!known.has(word) || !/[\p{L}\p{N}\p{S}]/u.test(word)) continue;
      if (runs.at(-1)?.[1] === start) runs.at(-1)![1] = end;
      else runs.push([start, end]);
    }
    return [
      ...runs.flatMap(([start, end], i) => [
        text.slice(runs[i - 1]?.[1] ?? 0, start),
        html`<mark>${text.slice(start, end)}</mark>`,
      ]),
      text.slice(runs.at(-1)?.[1] ?? 0),
    ];
  };
}
