/** What can be wrong with a saved model. */
import { errorMaker, ofKind } from '../../base/error.js';
import { quote } from '../../base/wording.js';

const DAMAGE = {
  json: 'its header is not JSON',
  header: 'its header lacks a field, or has one of the wrong kind',
  checksum: 'its checksum does not match, so it was altered after saving',
  version: 'its format version does not exist',
  length: 'its length does not match its header',
  ids: 'its ids do not ascend',
  labels: 'a row has no label',

  fields: 'an example’s payload, weight or text is not valid',
  cells: 'a cell is not one of its column’s values',
  learned: 'its learned scaling is not valid',
};

export type Damage = keyof typeof DAMAGE;

const ERRORS = {
  ...ofKind(TypeError, {
    invalidModelSource: ({ value }: { value: unknown }) =>
      `The saved model is ${quote(value)}; expected a Uint8Array, an ArrayBuffer or a Blob.`,
  }),
  notModel: () =>
    'The file is not a saved model, or it is truncated or damaged; expected one from save(), ml5 or ml-knn.',
  truncatedModel: ({ bytes, expected }: { bytes: number; expected?: number }) =>
    `The saved model is truncated: it has ${expected ? `${bytes} of its ${expected}` : `only ${bytes}`} bytes.`,
  damagedModel: ({ damage }: { damage: Damage }) =>
    `The saved model is damaged: ${DAMAGE[damage]}.`,
  newerModel: ({ version, supported }: { version: number; supported: number }) =>
    `The saved model has format version ${version}, which is newer than the version ${supported} that this release reads. Upgrade knn-classifier.`,
  newerFeature: ({ feature }: { feature: string }) =>
    `The saved model needs ${quote(feature)}, which this release does not have. Upgrade knn-classifier.`,
  wrongTask: ({ task }: { task: string }) =>
    `The saved model is for ${task}. Load it with ${{ regression: 'KnnRegressor', search: 'NearestNeighbors' }[task] ?? 'KnnClassifier'}.`,
  emptyMl5Model: () => 'The ml5 model holds no examples; expected at least one.',
  damagedMl5Model: ({ key, length }: { key: string; length: number }) =>
    `The ml5 model is damaged: class ${key} has ${length} values, which does not match its shape.`,
  damagedMlKnnModel: () => 'The ml-knn model is damaged: a node of its tree has no row.',
  customMetric: () =>
    'The ml-knn model used a custom metric, which its file does not hold. To load its rows, set isEuclidean to true in the file, then configure the metric.',
};

export const fileError = errorMaker(ERRORS);

declare module '../../base/error.js' {
  interface ErrorTexts extends Readonly<typeof ERRORS> {}
}
