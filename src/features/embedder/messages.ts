import { errorMaker, ofKind } from '../../base/error.js';
import { counted, number, quote } from '../../base/wording.js';

type VectorCount = { id: string; found?: number; value: unknown; expected: number };
type VectorLength = { id: string; length: number; expected?: number; limit: number };

const ERRORS = {
  ...ofKind(TypeError, {
    wrongVectorCount: ({ id, found, value, expected }: VectorCount) =>
      `The embedder ${quote(id)} gave ${found === undefined ? quote(value) : counted(found, 'vector')} for ${counted(expected, 'input')}; expected an array with one vector for each.`,
    invalidVector: ({ id, value }: { id: string; value: unknown }) =>
      `The embedder ${quote(id)} gave ${quote(value)}; expected vectors of finite numbers, at most 1e15 in size.`,
    wrongVectorLength: ({ id, length, expected, limit }: VectorLength) =>
      `The embedder ${quote(id)} gave a vector of ${counted(length, 'number')}; expected ${expected ? `${number(expected)}, as in the others` : `from 1 to ${number(limit)}`}.`,
  }),
  embedderFailed: ({ id, detail }: { id: string; detail: string }) =>
    `The embedder ${JSON.stringify(id)} failed (${detail}). Nothing was changed.`,
  embedderNotImported: ({ id }: { id: string }) =>
    `The embedder ${JSON.stringify(id)} needs code that has not been imported. Import "knn-classifier/transformers", or with no bundler add a module script for dist/lib/transformers.js.`,
  wrongEmbedder: ({ id, given }: { id: string; given?: string }) =>
    `The examples’ vectors are from the embedder ${JSON.stringify(id)}, but ${given === undefined ? 'none is set' : `the one that is set is ${JSON.stringify(given)}`}. Set that embedder, or fit again.`,
};

export const embedderError = errorMaker(ERRORS);

declare module '../../base/error.js' {
  interface ErrorTexts extends Readonly<typeof ERRORS> {}
}
