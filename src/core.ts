export { KnnClassifier } from './api/classifier.js';
export { NearestNeighbors, type SearchSettings } from './api/nearest-neighbors.js';
export { KnnRegressor, type Estimate, type RegressorOptions } from './api/regressor.js';
export { readTable, type ReadTableOptions, type TableSource } from './table/read.js';

export type { Classification, Neighbor, Neighbors } from './learn/answers.js';
export type { Neighborhoods } from './learn/neighborhoods.js';
export type { FilterOptions, SearchOptions } from './api/search-options.js';
export type { Evaluation, Mistake } from './learn/classification/evaluation.js';
export type { EvaluateOptions } from './learn/validation/folds.js';
export type { Importance } from './learn/validation/importances.js';
export type { RegressionEvaluation } from './learn/regression/evaluation.js';
export type {
  RegressionTuneOptions,
  RegressionTuning,
  TuneOptions,
  Tuning,
  TuningResult,
} from './learn/validation/tuning.js';
export type {
  EncodedRows,
  ExampleOptions,
  Input,
  PayloadOptions,
  Texts,
} from './dataset/read-input.js';
export type { Embedder } from './dataset/embedder.js';
export type { Payload } from './dataset/examples.js';
export type { Labels } from './dataset/read-labels.js';
export type { Rows, Vector } from './dataset/read-rows.js';
export type {
  Description,
  ExampleFilter,
  ExampleList,
  Feature,
  FreeTextFeature,
  NumberFeature,
  TextFeature,
} from './learn/inspection.js';
export type { Backend, KnnOptions, Settings, TieRule, Weights } from './learn/options.js';
export type { ModelSource } from './format/persistence.js';
export type { Label } from './core/label.js';
export type { Note } from './core/messages/notes.js';
export type { Cell } from './table/cells.js';
export type { Warning } from './core/messages/warnings.js';
export type { ColumnType, Table, TableRecord } from './table/table.js';
export type { FitTableOptions, TableReport } from './dataset/fit-table.js';
export type { BackendName, GpuProvider } from './search/types.js';
export type { Metric } from './metrics/metrics.js';
export type { Scale } from './transforms/scalers.js';
export type { Task } from './learn/tasks.js';
export type { CallOptions } from './core/call.js';
export type { ErrorCode, ErrorValues, KnnError } from './core/error.js';
export type { Picture, Pictures, Pixels } from './pictures/picture.js';
