import { emptyModel } from '../model/model.js';
import '../presets.js';
import { readCall, type CallOptions } from '../base/call.js';
import { lazy } from '../base/lazy.js';
import { loadSelection } from '../features/selection/plugin.js';
import type { FitTableOptions, TableReport } from '../features/table/fit-table.js';
import { loadTables } from '../features/table/plugin.js';
import type { ReadTableOptions, TableSource } from '../features/table/read.js';
import type { Table } from '../features/table/table.js';
import type { Reliability } from '../features/validation/evaluation.js';
import type { EvaluateOptions } from '../features/validation/folds.js';
import type { Importance } from '../features/validation/importances.js';
import type { tune, TuneOptions } from '../features/validation/tuning.js';
import { needsSelection } from '../model/in-force.js';
import { modelWarnings } from '../model/inspection.js';
import type { Label } from '../model/label.js';
import type { Requested } from '../model/options.js';
import { predictLabels } from '../model/prediction.js';
import type { SearchOptions } from '../model/search-options.js';
import { Session } from '../model/session.js';
import type { ClassMethods, LabelMethods, RemovalMethods, SearchMethods } from './methods.js';
import type { Metric } from '../search/metrics/metrics.js';

const loadEvaluation = lazy(() => import('../features/validation/evaluation.js'));
const loadTuning = lazy(() => import('../features/validation/tuning.js'));
const loadImportances = lazy(() => import('../features/validation/importances.js'));

/** Reads a table as people save it. The report of `fitTable` lists any lines that it skips. */
export async function readTable(
  source: TableSource,
  options?: ReadTableOptions & CallOptions,
  call?: CallOptions,
): Promise<Table> {
  return (await loadTables(readCall(call, options).signal)).readTable(source, options, call);
}

/** The one implementation of the API: the model's session, with the methods that are a feature's own. */
export class ApiSession
  extends Session
  implements SearchMethods, RemovalMethods, LabelMethods<Label>, ClassMethods
{
  /** The metric apart from any that the present examples imply. */
  get ownMetric(): Metric {
    return this.log.requested(emptyModel()).metric;
  }

  async fitTable(
    table: Table | TableSource,
    options: FitTableOptions = {},
    call?: CallOptions,
  ): Promise<TableReport> {
    const { log, ownMetric } = this;
    this.prefetchForTable();
    const { model, fitted } = await this.fitWith(readCall(call), async (task, step) =>
      (await loadTables(step.signal)).fitTable(table, options, task, step, ownMetric),
    );
    const doubts = modelWarnings(model, log.requested(model), log.resolve(model));
    return { ...fitted.report, warnings: [...fitted.report.warnings, ...doubts] };
  }

  predictTable(table: Table | TableSource, options?: SearchOptions): Promise<(Label | null)[]> {
    return this.search(options, async (run) => {
      const { asTable, wantedBy } = await loadTables(run.call.signal);
      const wanted = wantedBy(run.model.examples.schema);
      return predictLabels(run, await asTable(table, run.call.signal, wanted));
    });
  }

  async evaluate(
    options: EvaluateOptions & CallOptions = {},
    call?: CallOptions,
  ): Promise<Reliability> {
    return this.read('evaluate', readCall(call, options), async (run) =>
      (await loadEvaluation(run.call.signal)).evaluate(run, options),
    );
  }

  async tune(options: TuneOptions & CallOptions = {}, call?: CallOptions): ReturnType<typeof tune> {
    return this.read('tune', readCall(call, options), async (run) =>
      (await loadTuning(run.call.signal)).tune(run, options),
    );
  }

  async importances(call?: CallOptions): Promise<Importance[]> {
    return this.read('evaluate', readCall(call), async (run) =>
      (await loadImportances(run.call.signal)).importances(run),
    );
  }

  /** Fetches side by side what a table's fit would ask for in turn. If that fails, it is the fit that says so. */
  protected prefetchForTable(): void {
    const [k, scale] = (['k', 'scale'] as const).map(
      (name) => this.log.given(name, this.model) ?? 'auto',
    );
    const chooses = this.purpose !== 'search' && needsSelection({ k, scale } as Requested);
    for (const load of chooses ? [loadTables, loadSelection] : [loadTables]) load().catch(() => {});
  }
}
