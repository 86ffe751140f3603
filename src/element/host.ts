import type { LitElement } from 'lit';
import type { CallOptions } from '../base/call.js';
import type { TableReport } from '../features/table/fit-table.js';
import type { Evaluation } from '../features/validation/class-details.js';
import type { EvaluateOptions } from '../features/validation/folds.js';
import type { RegressionEvaluation } from '../features/validation/regression-details.js';
import type { RegressionTuning, TuneOptions, Tuning } from '../features/validation/tuning.js';
import type { Ids } from '../model/examples/examples.js';
import type { Labels } from '../model/input/read-labels.js';
import type { ExampleFilter, ExampleList } from '../model/list-examples.js';
import type { InForce } from '../model/options.js';
import type { Input } from '../model/seams.js';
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
