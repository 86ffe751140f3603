import type { LitElement } from 'lit';
import type { Ids } from '../dataset/examples.js';
import type { TableReport } from '../dataset/fit-table.js';
import type { Input } from '../dataset/read-input.js';
import type { Labels } from '../dataset/read-labels.js';
import type { CallOptions } from '../core/call.js';
import type { Evaluation } from '../learn/classification/evaluation.js';
import type { ExampleFilter, ExampleList } from '../learn/inspection.js';
import type { InForce } from '../learn/options.js';
import type { RegressionEvaluation } from '../learn/regression/evaluation.js';
import type { EvaluateOptions } from '../learn/validation/folds.js';
import type { RegressionTuning, TuneOptions, Tuning } from '../learn/validation/tuning.js';
import type { OptionProperties, ViewProperties } from './props.js';

/** The part of the element that its features use. They depend on this, and never on the element's class. */
export interface FeatureHost extends LitElement, ViewProperties, Pick<OptionProperties, 'k' | 'p'> {
  readonly size: number;
  readonly dimensions: number;
  readonly options: InForce;
  readonly report: TableReport | undefined;
  add(rows: Input, labels: Labels): Promise<number[]>;
  remove(...args: [] | [ids: Ids]): Promise<void>;
  undo(): Promise<boolean>;
  redo(): Promise<boolean>;
  save(): Promise<Uint8Array<ArrayBuffer>>;
  examples(filter: ExampleFilter): Promise<ExampleList>;
  evaluate(options: EvaluateOptions & CallOptions): Promise<Evaluation | RegressionEvaluation>;
  tune(options: TuneOptions & CallOptions): Promise<Tuning | RegressionTuning>;
}
