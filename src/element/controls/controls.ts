import { html, nothing, type TemplateResult } from 'lit';
import type { Evaluation, Tuning } from '../../core.js';
import { adopt } from '../adopt.js';
import type { Context } from '../context.js';
import { batchPanel } from './batch-panel.js';
import { DataBar } from './data-bar.js';
import { evaluationPanel } from './evaluation-panel.js';
import { Job } from './job.js';
import { optionBar } from './option-bar.js';
import type { Predictions } from './predictions.js';
import { styles } from './styles.js';
import { Teaching } from './teaching.js';
import { tuningPanel } from './tuning-panel.js';

/** Everything that the `controls` attribute adds. */
export class Controls {
  readonly teaching: Teaching;
  readonly data: DataBar;
  readonly #context: Context;
  readonly #evaluation: Job<Evaluation>;
  readonly #tuning: Job<Tuning>;
  readonly #batch: Job<Predictions>;
  #dragging = false;

  constructor(context: Context) {
    const { host, workspace } = context;
    this.#context = context;
    this.teaching = new Teaching(context);
    this.data = new DataBar(context);
    this.#evaluation = new Job(context, () => workspace.version);
    this.#batch = new Job(context, () => workspace.version);
    // A curve names its own k, metric, weights and scaling, so it outlives a change of those.
    this.#tuning = new Job(context, () =>
      [workspace.examplesVersion, host.p, host.ties, host.maxDistance].join(),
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
