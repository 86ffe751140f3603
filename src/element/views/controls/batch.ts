/** Classifies a file of rows, and teaches the model the user's corrections to them. */
import type { TemplateResult } from 'lit';
import { subProgress } from '../../../base/call.js';
import { lazy } from '../../../base/lazy.js';
import { recordIn } from '../../../features/table/example-cells.js';
import { matchColumns } from '../../../features/table/match-columns.js';
import { readCells } from '../../../features/table/read-cells.js';
import { readTableFor, wantedBy } from '../../../features/table/read.js';
import type { Table, TableRecord } from '../../../features/table/table.js';
import type { ControlStrings } from '../../../locales/en/controls.js';
import type { Label } from '../../../model/label.js';
import { ignoreFailure } from '../../host.js';
import type { Scene } from '../../live-query.js';
import { View } from '../view.js';
import { batchPanel, type Batch, type BatchInput } from './batch-panel.js';
import { saveAs } from './files.js';
import { PanelTask } from './panel-task.js';
import { predictRows } from './predictions.js';

const loadDownload = lazy(() => import('./download.js'));

export class BatchRun extends View {
  readonly #task = new PanelTask<Batch>(this, () => this.session.version);
  #latest?: BatchInput;
  #leastSureFirst = false;
  /** By row of the latest table, the id of the example that it became. They hold for the examples that began as `base`. */
  #taught?: { ids: Map<number, number>; base: Scene['base']; version: number };
  /** What stays on show while a correction is made, and the rows are predicted again. */
  #before?: Batch;

  start(batch: BatchInput): void {
    this.#taught = this.#before = undefined;
    this.#run((this.#latest = { ...batch, table: undefined }));
  }

  render(t: ControlStrings, scene: Scene, dragging: boolean): TemplateResult {
    const session = this.session;
    const task = this.#task;
    if (this.#taught?.base !== scene.base) this.#taught = this.#before = undefined;
    // Once the user is correcting rows, those follow every change of the model, such as an undo.
    if (this.#taught && this.#taught.version !== session.version) {
      this.#taught.version = session.version;
      queueMicrotask(() => this.#run(this.#before!.input));
    }
    if (task.result && this.#taught) this.#before = task.result;
    if (task.error) this.#before = task.result;
    return batchPanel(
      t,
      { result: task.result ?? this.#before, error: task.error },
      {
        palette: scene,
        unlabelled: session.state.provenance.fitted?.report.unlabelled ?? 0,
        running: task.running,
        stale: !task.result,
        dragging,
        latest: this.#latest,
        leastSureFirst: this.#leastSureFirst,
        corrections: this.#corrections(),
        onOrder: (leastSureFirst) => {
          this.#leastSureFirst = leastSureFirst;
          this.redraw();
        },
        onStart: (batch) => this.start(batch),
        onCorrect: (batch, row, label) => ignoreFailure(this.#correct(batch, row, label)),
        onDownload: (batch, format) => this.#download(t, scene, batch, format),
      },
    );
  }

  /** By row, the label that it has as an example. */
  #corrections(): Map<number, Label> {
    const { examples } = this.session.model;
    const rows = [...(this.#taught?.ids ?? [])].map(([row, id]) => [row, examples.rowOf(id)]);
    return new Map(rows.flatMap(([row, at]) => (at < 0 ? [] : [[row, examples.labelAt(at)]])));
  }

  #run(input: BatchInput): void {
    const { file, read, lenient = false } = input;
    const { fitted } = this.session.state.provenance;
    this.#task.start((signal) =>
      this.session.read('search', { signal }, async (run) => {
        input.table ??= file
          ? await readTableFor(
              wantedBy(run.model.examples.schema),
              file,
              read,
              subProgress(run.call, 0, 0.2),
            )
          : fitted!.table.select(fitted!.report.details.unlabelledRows);
        const predictions = await predictRows(
          { ...run, lenient, call: subProgress(run.call, 0.2, 1) },
          input.table,
        );
        return { ...predictions, input };
      }),
    );
  }

  /** The row as the whole file was read, as its decimal mark or its order in dates may not show in one row. */
  #recordAt(table: Table, row: number, lenient?: boolean): Promise<TableRecord> {
    return this.session.peek(async ({ model: { examples } }) => {
      const read = await readCells(table, examples, 'lenient');
      const record: Record<string, TableRecord[string]> = { ...recordIn(read, row) };
      // A category that is new to the model was read as missing.
      matchColumns(table, examples).forEach((column, f) => {
        const { name, type } = examples.schema!.features[f];
        if (column >= 0 && (type === 'category' || !lenient)) {
          record[name] ??= table.cell(row, column);
        }
      });
      return record;
    });
  }

  async #correct(batch: Batch, row: number, label: Label): Promise<void> {
    const session = this.session;
    const taught = (this.#taught ??= {
      ids: new Map(),
      base: session.state.provenance.base,
      version: session.version,
    });
    this.#before = batch;
    if (this.#corrections().has(row)) return session.relabel(taught.ids.get(row)!, label);
    const [id] = await this.host.add(await this.#recordAt(batch.table, row, batch.input.lenient), [
      label,
    ]);
    taught.ids.set(row, id);
    this.redraw();
  }

  #download(t: ControlStrings, { spellings }: Scene, batch: Batch, format: 'csv' | 'xlsx'): void {
    const { fitted } = this.session.state.provenance;
    const corrected = { labels: this.#corrections(), note: t.correctedNote };
    const writing = this.session.read('save', {}, async (run) => {
      const { predictionsFile } = await loadDownload();
      return predictionsFile(run, batch, {
        format,
        texts: t.warnings,
        fitted,
        spellings,
        corrected,
      });
    });
    ignoreFailure(writing.then((file) => saveAs(file, `predictions.${format}`)));
  }
}
