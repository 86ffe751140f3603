export { KnnClassifier, type EncodedRows, type Input } from './classifier/classifier.js';
export { readTable, type ReadTableOptions, type TableSource } from './formats/tables/read.js';

export type { Classification, Neighbor, Neighbors } from './classifier/answers.js';
export type {
  EvaluateOptions,
  Evaluation,
  TuneOptions,
  Tuning,
  TuningResult,
} from './classifier/evaluation.js';
export type { Labels, Rows, Vector } from './classifier/input.js';
export type {
  Description,
  ExampleFilter,
  ExampleList,
  Feature,
  NumberFeature,
  TextFeature,
} from './classifier/inspection.js';
export type {
  Backend,
  KnnOptions,
  Scale,
  Settings,
  TieRule,
  Weights,
} from './classifier/options.js';
export type { ModelSource } from './classifier/persistence.js';
export type { Label } from './formats/label.js';
export type { Note } from './formats/tables/notes.js';
export type { Cell } from './formats/tables/cells.js';
export type { Table, TableRecord } from './formats/tables/table.js';
export type { FitTableOptions, TableReport } from './formats/tables/training.js';
export type { BackendName, GpuProvider } from './search/contract.js';
export type { Metric } from './search/space.js';
export type { CallOptions } from './tasks/pace.js';
