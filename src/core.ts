export { readTable } from './api/api-session.js';
export { KnnClassifier } from './api/classifier.js';
export { NearestNeighbors, type SearchSettings } from './api/nearest-neighbors.js';
export { KnnRegressor, type Estimate, type RegressorOptions } from './api/regressor.js';

export type { CallOptions } from './base/call.js';
export type { ErrorCode, ErrorValues, KnnError, Warning } from './base/error.js';
export type { Picture, PictureFeature, Pictures, Pixels } from './features/pictures/plugin.js';
export type { Cell } from './features/table/cells.js';
export type { FitTableOptions, TableReport } from './features/table/fit-table.js';
export type { Note } from './features/table/notes.js';
export type { Texts } from './features/table/plugin.js';
export type { ReadTableOptions, TableSource } from './features/table/read.js';
export type { ColumnType, Table, TableRecord } from './features/table/table.js';
export type { FreeTextFeature } from './features/text/plugin.js';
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
export type { Classification, Neighbor, Neighbors } from './model/answers.js';
export type { Payload } from './model/examples/examples.js';
export type { ModelSource } from './model/file/persistence.js';
export type { EncodedRows, ExampleOptions, PayloadOptions } from './model/input/read-input.js';
export type { Labels } from './model/input/read-labels.js';
export type { Rows, Vector } from './model/input/read-rows.js';
export type { Description, Feature, NumberFeature, TextFeature } from './model/inspection.js';
export type { Label } from './model/label.js';
export type { ExampleFilter, ExampleList } from './model/list-examples.js';
export type { Neighborhoods } from './model/neighborhoods.js';
export type { Backend, Embedder, KnnOptions, Settings, TieRule, Weights } from './model/options.js';
export type { Scale } from './model/scaling/scalers.js';
export type { Input } from './model/seams.js';
export type { FilterOptions, SearchOptions } from './model/search-options.js';
export type { Task } from './model/vote/tasks.js';
export type { Metric } from './search/metrics/metrics.js';
export type { BackendName, GpuProvider } from './search/types.js';

// Each catalogue adds its codes to `ErrorCode` and `Warning`.
export type {} from './element/state/messages.js';
export type {} from './features/doubt/messages.js';
export type {} from './features/embedder/messages.js';
export type {} from './features/pictures/messages.js';
export type {} from './features/storage/messages.js';
export type {} from './features/table/messages.js';
export type {} from './features/table/readers/messages.js';
export type {} from './features/text/messages.js';
export type {} from './features/validation/messages.js';
export type {} from './model/file/messages.js';
export type {} from './model/messages.js';
