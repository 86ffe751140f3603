import { html, nothing, type TemplateResult } from 'lit';
import { asNeighbors, asVerdicts } from '../../estimators/answers.js';
import type { Evaluation } from '../../estimators/evaluation.js';
import { predict } from '../../estimators/prediction.js';
import type { Tuning } from '../../estimators/tuning.js';
import type { ModelController } from '../../state/controller.js';
import type { Direction } from '../../state/history.js';
import type { Label } from '../../table/label.js';
import { readTable } from '../../table/read.js';
import type { Table } from '../../table/table.js';
import { subProgress, type CallOptions } from '../../tasks/call.js';
import { Queue } from '../../tasks/queue.js';
import { adopt } from '../adopt.js';
import type { Consent } from '../consent.js';
import type { KnnClassifierElement } from '../element.js';
import { ignoreFailure } from '../ignore-failure.js';
import type { LiveQuery } from '../live-query.js';
import type { Strings } from '../locales/en.js';
import type { PlotTools } from '../plot/plot.js';
import { batchPanel } from './batch-panel.js';
import { DataBar } from './data-bar.js';
import { EditTools } from './edit-tools.js';
import { evaluationPanel } from './evaluation-panel.js';
import { fileButton, saveAs } from './files.js';
import { historyButtons, shortcutOf } from './history-bar.js';
import { optionBar } from './option-bar.js';
import { PanelTask } from './panel-task.js';
import type { Predictions } from './predictions.js';
import { styles } from './styles.js';
import { tuningPanel } from './tuning-panel.js';

/** Everything that the `controls` attribute adds. It ties the panels' presses to the element. */
export class Controls {
  readonly #host: KnnClassifierElement;
  readonly #controller: ModelController;
  readonly #tools: EditTools;
  readonly #data: DataBar;
  readonly #evaluation: PanelTask<Evaluation>;
  readonly #tuning: PanelTask<Tuning>;
  readonly #batch: PanelTask<Predictions>;
  readonly #presses = new Queue();
  #dragging = false;

  constructor(
    host: KnnClassifierElement,
    controller: ModelController,
    query: LiveQuery,
    consent: Consent,
  ) {
    const redraw = (): void => host.requestUpdate();
    const edit = (change: Promise<unknown>): void => {
      query.pin();
      ignoreFailure(change);
    };
    const task = <T>(dependencies: () => unknown): PanelTask<T> =>
      new PanelTask<T>(host, dependencies, (error) => controller.dismiss(error));
    this.#host = host;
    this.#controller = controller;
    this.#tools = new EditTools({
      redraw,
      add: (label) => query.incomplete || edit(host.add(query.row, [label])),
      remove: (id) => edit(host.remove(id)),
      removeNearest: () => query.incomplete || edit(this.#removeNearest(query.row)),
    });
    this.#data = new DataBar(controller, consent, redraw);
    this.#evaluation = task(() => controller.version);
    this.#batch = task(() => controller.version);
    // A curve names its own k, metric, weights and scaling, so it outlives a change of those.
    this.#tuning = task(() =>
      [controller.examplesVersion, host.p, host.ties, host.maxDistance].join(),
    );
    adopt(host, styles);
    host.renderRoot.addEventListener('keydown', (event) => this.#onKey(event as KeyboardEvent));
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      host.addEventListener(type, (event) => this.#onDrag(event));
    }
  }

  openButton(t: Strings, primary = true): TemplateResult {
    return fileButton(t.openFile, 'training', primary, (file) => this.#data.open(file));
  }

  plotTools(t: Strings, classes: Label[]): PlotTools {
    return this.#tools.forPlot(t, classes);
  }

  header(t: Strings): TemplateResult {
    const [host, controller] = [this.#host, this.#controller];
    const can = { undo: controller.can('undo'), redo: controller.can('redo') };
    const filled = host.size > 0;
    const save = async (): Promise<void> => saveAs(new Blob([await host.save()]), 'model.knn');
    const options = {
      values: controller.options,
      written: { k: host.k, p: host.p },
      onChange: controller.setOption.bind(controller),
    };
    const toolbar = html`<div part="toolbar" class="toolbar">
      <div class="row">
        ${filled ? html`${this.openButton(t, false)}<button @click=${() => ignoreFailure(save())}>${t.saveModel}</button>` : nothing}
        <span class="row">${historyButtons(t, can, (direction) => this.#travel(direction))}</span>
        ${filled ? this.#data.columns(t) : nothing}
      </div>
      ${filled ? optionBar(t, options) : nothing}
    </div>`;
    return html`${filled || can.undo || can.redo ? toolbar : nothing} ${this.#data.refusal(t)}
    ${this.#dragging ? html`<div class="drop">${t.dropHere}</div>` : nothing}`;
  }

  panels(t: Strings, classes: Label[]): TemplateResult {
    const host = this.#host;
    const { fitted } = this.#controller.state.provenance;
    const { read } = this.#controller.attributes;
    return html`<div class="panels" aria-busy=${this.#data.busy}>
      ${evaluationPanel(t, this.#evaluation, () => this.#evaluation.start((signal) => host.evaluate({ signal })))}
      ${tuningPanel(t, this.#tuning, {
        k: host.options.k,
        size: host.size,
        onStart: (grid) => this.#tuning.start((signal) => host.tune(grid, { signal })),
        onUse: (options) => host.configure(options),
      })}
      ${batchPanel(t, this.#batch, {
        classes,
        unlabelled: fitted?.report.unlabelled ?? 0,
        onUnlabelled: () =>
          this.#classify(async () => fitted!.table.select(fitted!.report.details.unlabelledRows)),
        onFile: (file) => this.#classify((call) => readTable(file, read, call)),
      })}
    </div>`;
  }

  #classify(read: (call: CallOptions) => Promise<Table>): void {
    this.#batch.start((signal) =>
      this.#controller.read('search', { signal }, async (run) => {
        const table = await read(subProgress(run.call, 0, 0.2));
        return {
          table,
          verdicts: await predict(
            { ...run, call: subProgress(run.call, 0.2, 1) },
            table,
            asVerdicts,
          ),
        };
      }),
    );
  }

  /** The answer on show may be from before the last press, so the neighbour is sought in its turn. */
  #removeNearest(row: readonly number[]): Promise<void> {
    return this.#presses.run(async () => {
      const { ids } = await this.#controller.peek((run) =>
        predict({ ...run, options: { ...run.options, k: 1 } }, row, asNeighbors),
      );
      await this.#host.remove(ids);
    });
  }

  #travel(direction: Direction): void {
    ignoreFailure(this.#host[direction]());
  }

  #onKey(event: KeyboardEvent): void {
    const direction = this.#host.controls && shortcutOf(event);
    if (!direction) return;
    event.preventDefault();
    this.#travel(direction);
  }

  #onDrag(event: DragEvent): void {
    if (!this.#host.controls || !event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    this.#dragging = event.type === 'dragover';
    const [file] = event.dataTransfer.files;
    if (event.type === 'drop' && file) this.#data.open(file);
    this.#host.requestUpdate();
  }
}
