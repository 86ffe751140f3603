/** Tells when added texts have outgrown an embedding's vocabulary. */
import { inBlocks } from '../../base/scheduling.js';
import type { Examples } from '../../model/examples/examples.js';
import { costOfTexts, vocabularyOf } from '../text/tf-idf.js';
import { MAX_TERMS, tfIdfOf, type Embedding } from './embedding.js';

/** A text is beyond the embedding once new terms make up this share of its squared weights. */
const MAX_NEW = 1 / 3;

/** Whether an example from `firstId` on is largely made of terms that the embedding lacks, and that another training would take in. */
export async function hasNewTerms(
  embedding: Embedding,
  examples: Examples,
  firstId: number,
  signal?: AbortSignal,
): Promise<boolean> {
  const first = examples.firstRowFrom(firstId);
  const added = examples.fields
    .raw!.slice(first, examples.cells.count)
    .filter((_, i) => examples.cells.has(first + i));
  const { terms, frequencies } = await vocabularyOf(added, { signal });
  const rarest = embedding.terms.length < MAX_TERMS ? 0 : embedding.frequencies.at(-1)!;
  const common = new Set(terms.filter((_, i) => frequencies[i] >= rarest));
  const { raw: slots, featureOf } = examples.encoding;
  const tfIdf = tfIdfOf(embedding);
  const isBeyond = (text: string, column: number): boolean => {
    if (embedding.factors[featureOf[slots[column].column]] === 0) return false;
    const { terms: own, positions, weights, length } = tfIdf.read(text, column);
    let share = 0;
    for (let i = 0; i < length; i++) {
      if (positions[i] < 0 && common.has(own[i])) share += weights[i] * weights[i];
    }
    return share >= MAX_NEW;
  };
  let found = false;
  await inBlocks(added.length, costOfTexts(added), { signal }, (start, end) => {
    found ||= added.slice(start, end).some((texts) => texts.some(isBeyond));
  });
  return found;
}
