/** The words of `validationError`. */
import { ofKind } from '../../base/error.js';
import { counted, listed, number, quote } from '../../base/wording.js';

export const ERRORS = {
  ...ofKind(RangeError, {
    invalidFolds: ({ value, size, grouped }: { value: unknown; size: number; grouped?: boolean }) =>
      `The option folds is ${quote(value)}; expected an integer from 2 to the ${size} ${grouped ? 'groups' : 'examples'}.`,
    unknownGroups: ({ column, columns }: { column: string; columns: readonly string[] }) =>
      `The model has no column ${quote(column)} to group by${columns.length > 0 ? `; it has ${listed(columns)}` : ''}. A saved model keeps only its features, so give one value per example.`,
    wrongGroupCount: ({ groups, examples }: { groups: number; examples: number }) =>
      `The option groups has ${counted(groups, 'value')}; expected one for each of the ${counted(examples, 'example')}.`,
    missingGroup: ({ id, column }: { id: number; column: string }) =>
      `The example with id ${id} has no value in ${quote(column)}, so its group is not known. Give groups one value per example.`,
    unknownTime: ({ column, columns }: { column: string; columns: readonly string[] }) =>
      `The model has no column ${quote(column)} to order by${columns.length > 0 ? `; it has ${listed(columns)}` : ''}. A saved model keeps only its features, so give one value per example.`,
    missingTime: ({ id }: { id: number }) =>
      `The example with id ${id} has no time; expected a number or a date for each.`,
    oneTime: () => 'All examples have the same time, so none can be predicted from earlier ones.',
    tooManyToShuffle: ({ features, limit }: { features: number; limit: number }) =>
      `There are ${counted(features, 'feature')}; importances are limited to ${number(limit)}.`,
    oneGroup: () => 'All examples are in one group, so none can be predicted from another.',
    confusionTooLarge: ({ classes, limit }: { classes: number; limit: number }) =>
      `There are ${classes} classes; a confusion matrix is limited to ${limit}.`,
  }),
};
