/** The words of `modelError`. Rows and columns count from 0. */
import { ofKind } from '../base/error.js';
import { counted, listed, number, quote } from '../base/wording.js';

/** With no `value`, it is the features or their scaling that a metric cannot take. */
export interface OutsideDomain {
  metric: string;
  dimensions: number;
  column?: string | number;
  value?: number;
  /** One of the column's, if it has categories. */
  category?: string;
}

export interface Coordinate {
  row: number;
  column: number;
  value: unknown;
}

const at = ({ row, column, value }: Coordinate): string =>
  `Row ${row}, column ${column} is ${quote(value)}`;

export const ERRORS = {
  ...ofKind(TypeError, {
    invalidRows: ({ value }: { value: unknown }) =>
      `The rows are ${quote(value)}; expected an array of numeric arrays or of strings, or { data, dimensions }.`,
    invalidRow: ({ row, value }: { row: number; value: unknown }) =>
      `Row ${row} is ${quote(value)}; expected an array of numbers.`,
    invalidNumber: (where: Coordinate) => `${at(where)}; expected a finite number.`,
    invalidLabels: ({ value }: { value: unknown }) =>
      `The labels are ${quote(value)}; expected an array of strings or numbers.`,
    invalidLabel: ({ row, value }: { row?: number; value: unknown }) =>
      `The label${row === undefined ? '' : ` of row ${row}`} is ${quote(value)}; expected a string or a finite number.`,
    labelNotNumber: ({ value, limit }: { value: unknown; limit: number }) =>
      `The label ${quote(value)} cannot be averaged; regression expects numbers of at most ${limit} in size.`,
    invalidPayload: ({ row, value }: { row: number; value: unknown }) =>
      `The payload of row ${row} holds ${quote(value)}; expected only what JSON can keep.`,
    invalidId: ({ value }: { value: unknown }) =>
      `The id ${quote(value)} is not valid; expected an integer.`,
    noColumnNames: () =>
      'The examples have no column names, as they did not come from fitTable; expected rows of numbers.',
  }),
  ...ofKind(RangeError, {
    kTooLarge: ({ k, available, heldOut }: { k: number; available: number; heldOut: number }) =>
      `The option k is ${k}; expected at most the ${counted(available, 'example')}${heldOut > 0 ? ' left to train on' : ''}.`,
    wrongWeightCount: ({ weights, features }: { weights: number; features: number }) =>
      `The option featureWeights has ${counted(weights, 'factor')}; expected one for each of the ${counted(features, 'feature')}.`,
    notTwoClasses: ({ classes }: { classes: number }) =>
      `The option threshold is for two classes; there are ${number(classes)}.`,
    weightTooLarge: ({ limit }: { limit: number }) =>
      `The option featureWeights takes a value past ${limit}; expected a smaller factor.`,
    unknownWeight: ({
      name,
      key,
      known,
    }: {
      name: string;
      key: string;
      known: readonly string[];
    }) => `The option ${name} names ${quote(key)}; expected one of ${listed(known)}.`,
    invalidDimensions: ({ value }: { value: unknown }) =>
      `dimensions is ${quote(value)}; expected a positive integer.`,
    partialRow: ({ length, dimensions }: { length: number; dimensions: number }) =>
      `data has ${counted(length, 'number')}; expected a multiple of its ${counted(dimensions, 'dimension')}.`,
    emptyRow: () => 'Row 0 is empty; expected at least one number.',
    raggedRow: ({ row, length, expected }: { row: number; length: number; expected: number }) =>
      `Row ${row} has ${counted(length, 'dimension')}; expected ${expected}, as in row 0.`,
    wrongDimensions: ({ dimensions, expected }: { dimensions: number; expected: number }) =>
      `Row 0 has ${counted(dimensions, 'dimension')}; expected ${expected}, as in the examples.`,
    numberTooLarge: (where: Coordinate & { limit: number; scaled: boolean }) =>
      `${at(where)}, which is too large for float64 distances${where.scaled ? ' once scaled' : ''}; expected at most ${where.limit} in size.`,
    wrongLabelCount: ({ labels, rows }: { labels: number; rows: number }) =>
      `Found ${counted(labels, 'label')} for ${counted(rows, 'row')}; expected one label per row.`,
    wrongPayloadCount: ({ payloads, rows }: { payloads: number; rows: number }) =>
      `Found ${counted(payloads, 'payload')} for ${counted(rows, 'row')}; expected one per row.`,
    wrongSampleWeightCount: ({ weights, rows }: { weights: number; rows: number }) =>
      `Found ${counted(weights, 'sample weight')} for ${counted(rows, 'row')}; expected one per row.`,
    invalidSampleWeight: ({ row, value, limit }: { row: number; value: unknown; limit: number }) =>
      `The sample weight of row ${row} is ${quote(value)}; expected a number from 0 to ${limit}.`,
    tooWideToWhiten: ({ dimensions, limit }: { dimensions: number; limit: number }) =>
      `The mahalanobis metric takes at most ${counted(limit, 'dimension')}; the rows have ${number(dimensions)}.`,
    notBits: ({ metric, column, value, category }: OutsideDomain) =>
      `The ${metric} metric expects unscaled features of 0 and 1; found ${column === undefined ? 'a scaling or weights' : `${value ?? quote(category)} in column ${quote(column)}`}.${typeof column === 'string' && value! > 0 && value! < 1 ? ' An empty cell counts as its column’s mean.' : ''}`,
    notPlaces: ({ dimensions, value }: OutsideDomain) =>
      `The haversine metric expects two unscaled features, latitude then longitude; found ${value !== undefined ? `a latitude of ${value}` : dimensions === 2 ? 'text, a scaling or weights' : counted(dimensions, 'dimension')}.`,
    nothingToFit: () => 'There are no examples in the rows; expected at least one.',
    nothingToScore: () => 'score was given no rows; expected at least one.',
    notOneRow: ({ rows }: { rows: number }) =>
      `classify was given ${counted(rows, 'row')}; expected one. Use predict for a batch.`,
    unknownId: ({ id }: { id: number }) => `There is no example with id ${id}.`,
    unknownClass: ({ label }: { label: string | number }) =>
      `There is no class ${JSON.stringify(label)}.`,
    unknownPosition: ({ value, dimensions }: { value: unknown; dimensions: number }) =>
      `There is no column ${quote(value)}; expected an integer from 0 to ${dimensions - 1}.`,
    tooManyClasses: ({ limit }: { limit: number }) =>
      `There are more than the limit of ${number(limit)} different labels.`,
    idsUsedUp: () => 'The ids are used up; fit the examples afresh to start again at 0.',
  }),
  noExamples: () => 'There are no examples; fit, add or load some first.',
  noClasses: () => 'The task is regression, so there are no classes to give probabilities for.',
  replacedElsewhere: () =>
    'Another tab has replaced the examples, so these ids no longer mean the same rows. Nothing was changed.',
};
