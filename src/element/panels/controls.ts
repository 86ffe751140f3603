import { html, nothing, type TemplateResult } from 'lit';
import type { Evaluation, Tuning } from '../../core.js';
import { adopt } from '../adopt.js';
import type { Context } from '../context.js';
import { batchPanel } from './batch-panel.js';
import { DataBar } from './data-bar.js';
import { EditTools } from './edit-tools.js';
import { evaluationPanel } from './evaluation-panel.js';
import { optionBar } from './option-bar.js';
import { PanelTask } from './panel-task.js';
import type { Predictions } from './predictions.js';
import { styles } from './styles.js';
import { tuningPanel } from './tuning-panel.js';

/** Everything that the `controls` attribute adds. */
export class Controls {
  readonly editTools: EditTools;
  readonly data: DataBar;
  readonly #context: Context;
  readonly #evaluation: PanelTask<Evaluation>;
  readonly #tuning: PanelTask<Tuning>;
  readonly #batch: PanelTask<Predictions>;
  #dragging = false;

  constructor(context: Context) {
    const { host, controller } = context;
    this.#context = context;
    this.editTools = new EditTools(context);
    this.data = new DataBar(context);
    this.#evaluation = new PanelTask(context, () => controller.version);
    this.#batch = new PanelTask(context, () => controller.version);
    // A curve names its own k, metric, weights and scaling, so it outlives a change of those.
    this.#tuning = new PanelTask(context, () =>
      [controller.examplesVersion, host.p, host.ties, host.maxDistance].join(),
    );
    adopt(host, styles);
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      host.addEventListener(type, (event) => this.#onDrag(event));
    }
  }

  header(): TemplateResult {
    const { t, host } = this.#context;
    const bar = this.data.render();
    return html`${bar === nothing ? nothing : html`<div part="toolbar" class="toolbar">${bar} ${host.size > 0 ? optionBar(this.#context) : nothing}</div>`}
    ${this.data.question()}
    ${this.#dragging ? html`<div class="drop">${t.dropHere}</div>` : nothing}`;
  }

  panels(): TemplateResult {
    const context = this.#context;
    return html`<div class="panels">
      ${evaluationPanel(context, this.#evaluation)} ${tuningPanel(context, this.#tuning)}
      ${batchPanel(context, this.#batch)}
    </div>`;
  }

  #onDrag(event: DragEvent): void {
    const { host } = this.#context;
    if (!host.controls || !event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    this.#dragging = event.type === 'dragover';
    const [file] = event.dataTransfer.files;
    if (event.type === 'drop' && file) this.data.open(file);
    host.requestUpdate();
  }
}
