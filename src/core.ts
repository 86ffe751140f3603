export { KnnClassifier } from './api/classifier.js';
export { NearestNeighbors, type SearchSettings } from './api/nearest-neighbors.js';
export { KnnRegressor, type Estimate, type RegressorOptions } from './api/regressor.js';
export { readTable, type ReadTableOptions, type TableSource } from './features/table/read.js';

export type { Classification, Neighbor, Neighbors } from './model/answers.js';
export type { Neighborhoods } from './model/neighborhoods.js';
export type { FilterOptions, SearchOptions } from './model/search-options.js';
export type { Evaluation, Mistake } from './features/validation/class-details.js';
export type { EvaluateOptions } from './features/validation/folds.js';
export type { Importance } from './features/validation/importances.js';
export type { RegressionEvaluation } from './features/validation/regression-details.js';
export type {
  RegressionTuneOptions,
  RegressionTuning,
  TuneOptions,
  Tuning,
  TuningResult,
} from './features/validation/tuning.js';
export type {
  EncodedRows,
  ExampleOptions,
  Input,
  PayloadOptions,
  Texts,
} from './model/input/read-input.js';
export type { Embedder } from './features/embedder/embedder.js';
export type { Payload } from './model/examples/examples.js';
export type { Labels } from './model/input/read-labels.js';
export type { Rows, Vector } from './model/input/read-rows.js';
export type {
  Description,
  ExampleFilter,
  ExampleList,
  Feature,
  FreeTextFeature,
  NumberFeature,
  TextFeature,
} from './model/inspection.js';
export type { Backend, KnnOptions, Settings, TieRule, Weights } from './model/options.js';
export type { ModelSource } from './model/file/persistence.js';
export type { Label } from './model/label.js';
export type { Note } from './features/table/notes.js';
export type { Cell } from './features/table/cells.js';
export type { Warning } from './base/error.js';
export type { ColumnType, Table, TableRecord } from './features/table/table.js';
export type { FitTableOptions, TableReport } from './features/table/fit-table.js';
export type { BackendName, GpuProvider } from './search/types.js';
export type { Metric } from './search/metrics/metrics.js';
export type { Scale } from './model/scaling/scalers.js';
export type { Task } from './model/vote/tasks.js';
export type { CallOptions } from './base/call.js';
export type { ErrorCode, ErrorValues, KnnError } from './base/error.js';
export type { Picture, Pictures, Pixels } from './features/pictures/picture.js';
