export { KnnClassifier } from './estimators/classifier.js';
export { NearestNeighbors, type SearchSettings } from './estimators/nearest-neighbors.js';
export { KnnRegressor, type Estimate, type RegressorOptions } from './estimators/regressor.js';
export { readTable, type ReadTableOptions, type TableSource } from './table/read.js';

export type { Classification, Neighbor, Neighbors } from './estimators/answers.js';
export type { Neighborhoods } from './estimators/neighborhoods.js';
export type { FilterOptions, SearchOptions } from './estimators/scope.js';
export type { Evaluation, Mistake } from './estimators/validation/class-scores.js';
export type { EvaluateOptions } from './estimators/validation/folds.js';
export type { RegressionEvaluation } from './estimators/validation/regression-scores.js';
export type {
  RegressionTuneOptions,
  RegressionTuning,
  TuneOptions,
  Tuning,
  TuningResult,
} from './estimators/validation/tuning.js';
export type { EncodedRows, Input } from './model/encode.js';
export type { Payload } from './model/examples.js';
export type { Labels, PayloadOptions, Rows, Vector } from './model/input.js';
export type {
  Description,
  ExampleFilter,
  ExampleList,
  Feature,
  NumberFeature,
  TextFeature,
} from './model/inspection.js';
export type {
  Backend,
  KnnOptions,
  Scale,
  Settings,
  Task,
  TieRule,
  Weights,
} from './model/options.js';
export type { ModelSource } from './model/persistence.js';
export type { Label } from './table/label.js';
export type { Note } from './table/notes.js';
export type { Cell } from './table/cells.js';
export type { Warning } from './table/warnings.js';
export type { ColumnType, Table, TableRecord } from './table/table.js';
export type { FitTableOptions, TableReport } from './preprocess/training-set.js';
export type { BackendName, GpuProvider } from './search/types.js';
export type { Metric } from './search/metrics/space.js';
export type { CallOptions } from './tasks/call.js';
export type { ErrorCode, ErrorValues, KnnError } from './errors/error.js';
