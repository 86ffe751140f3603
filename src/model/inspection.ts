/** Read-only views of a model, for interfaces that draw it. */
import type { Warning } from '../base/error.js';
import { descriptorOf } from './examples/column-types.js';
import { trainingSetOf } from './examples/training-set.js';
import { modelWarning } from './messages.js';
import type { Model } from './model.js';
import type { InForce, Requested } from './options.js';
import type { Run } from './run.js';
import { transformOf } from './scaling/space.js';
import { summarizeColumns, type ColumnSummary } from './scaling/statistics.js';
import { SEAMS, type RawKinds } from './seams.js';
import { TASKS } from './vote/tasks.js';

export interface NumberFeature extends ColumnSummary {
  kind: 'number';
  name: string;
  /** Its position in a row. */
  column: number;
  /** Distances are measured on `(value - offset) / divisor * weight`, after the value has followed any curve. */
  offset: number;
  divisor: number;
  weight: number;
  /** Under `rank` and `learned`: straight lines between these knots, and their mean slope beyond them. */
  curve?: { from: number[]; to: number[] };
  /** Set if its values are days since 1970. */
  date?: true;
  /** Set if its values are positions among these steps. */
  levels?: string[];
}

/** A column of categories. */
export interface TextFeature {
  kind: 'text';
  name: string;
  /** The position in a row of the first of its 0/1 columns. */
  column: number;
  /** What those are multiplied by. */
  weight: number;
  /** One that no example has keeps its place. A saved model has an empty name for it. */
  categories: string[];
  commonest: string;
}

/** A column whose values are no numbers. */
export interface RawFeature<Kind extends keyof RawKinds = keyof RawKinds> {
  kind: Kind;
  name: string;
  /** Its position in a row, where it holds 0, and among the row's `texts`. */
  column: number;
  text: number;
  weight: number;
}

export type Feature =
  NumberFeature | TextFeature | { [Kind in keyof RawKinds]: RawFeature<Kind> }[keyof RawKinds];

export interface Description {
  /** The label column's name, for a model fitted from a table. */
  label?: string;
  features: Feature[];
  /** What is doubtful about the model under the options in force. */
  warnings: Warning[];
}

export async function describe({ model, requested, options, call }: Run): Promise<Description> {
  const { signal } = call;
  const { examples } = model;
  const label = examples.schema?.label || undefined;
  if (examples.size === 0) return { label, features: [], warnings: [] };
  const summaries = await summarizeColumns((await trainingSetOf(examples, signal)).corpus, signal);
  const scaling = await transformOf(model, options, signal);
  const curves = scaling?.curves;
  const factors = SEAMS.learnedMap?.factorsOf(model, options);
  const features = examples.encoding.features.map(
    ({ name, column, source, oneHot, values, raw }): Feature => {
      const weight =
        factors?.[examples.encoding.featureOf[column]] ?? scaling?.weight?.[column] ?? 1;
      if (raw !== undefined) {
        return { kind: descriptorOf(source!).raw!.kind, name, column, text: raw, weight };
      }
      if (oneHot) {
        const categories = [...values!];
        const commonest = categories.reduce(
          (best, _, i) => (summaries[column + i].mean > summaries[column + best].mean ? i : best),
          0,
        );
        return { kind: 'text', name, column, weight, categories, commonest: categories[commonest] };
      }
      const knots = (values: Float64Array): number[] => [
        ...values.subarray(curves!.starts[column], curves!.starts[column + 1]),
      ];
      return {
        kind: 'number',
        name,
        column,
        weight,
        ...summaries[column],
        offset: scaling?.offset[column] ?? 0,
        divisor: scaling?.divisor[column] ?? 1,
        ...(curves && { curve: { from: knots(curves.from), to: knots(curves.to) } }),
        ...(source && descriptorOf(source).describe?.(source)),
      };
    },
  );
  return { label, features, warnings: modelWarnings(model, requested, options) };
}

/** What is doubtful about the model under the options in force. */
export function modelWarnings(
  { examples, selection }: Model,
  requested: Requested,
  options: InForce,
): Warning[] {
  if (examples.size < options.k) return [];
  const outvoted = TASKS[options.task].outvotedClass?.(examples, options);
  return [
    ...(outvoted ? [modelWarning('smallClass', { ...outvoted, k: options.k })] : []),
    ...(requested.scale === 'auto' && selection?.scalingWouldHelp
      ? [modelWarning('scalingWouldHelp')]
      : []),
  ];
}
