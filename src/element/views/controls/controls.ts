import { html, nothing, type TemplateResult } from 'lit';
import { hasCode, type Warning } from '../../../base/error.js';
import { withControls, type ControlStrings } from '../../../locales/en/controls.js';
import type { Strings } from '../../../locales/en/element.js';
import type { NumberFeature } from '../../../model/inspection.js';
import type { Model } from '../../../model/model.js';
import { adopt } from '../../host.js';
import type { Scene } from '../../live-query.js';
import type { PlotTools } from '../map/interaction.js';
import { View, type ViewContext } from '../view.js';
import { BatchPanel } from './batch-panel.js';
import { mendButton, placeOffer } from './column-edits.js';
import { DataBar } from './data-bar.js';
import { EditTools } from './edit-tools.js';
import { EvaluationPanel } from './evaluation-panel.js';
import { classList } from './fields.js';
import { filesButton, pasteField, saveButton } from './files.js';
import { historyButtons, listenForShortcuts } from './history-bar.js';
import { OptionBar } from './option-bar.js';
import { refusalView } from './refusal-view.js';
import { styles } from './styles.js';
import { TuningPanel } from './tuning-panel.js';

const SPAN = { min: 0, max: 10, mean: 5, deviation: 3, offset: 0, divisor: 1, weight: 1 };

/** The axes of a map to draw the first examples on. There is none for a model whose rows are not two numbers. */
function blankFeatures({ examples }: Model): NumberFeature[] | undefined {
  const names =
    examples.dimensions === 0 ? ['x1', 'x2'] : examples.encoding.features.map(({ name }) => name);
  if (names.length !== 2 || examples.dimensions > 2) return undefined;
  return names.map((name, column) => ({ kind: 'number', name, column, ...SPAN }));
}

/** Everything that the `controls` attribute adds. It ties the panels' presses to the element. */
export class Controls extends View {
  readonly #tools = new EditTools(this);
  readonly #data = new DataBar(this);
  readonly #chooser = this.#data.chooser;
  readonly #options = new OptionBar(this.#chooser);
  readonly #evaluation = new EvaluationPanel(this.#chooser);
  readonly #tuning = new TuningPanel(this);
  readonly #batch = new BatchPanel(this);
  /** What a file that is being dragged would become. */
  #dragging?: 'model' | 'batch';

  constructor(context: ViewContext) {
    super(context);
    const { host } = this;
    adopt(host, styles);
    listenForShortcuts(host, () => !!host.controls);
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      host.addEventListener(type, (event) => this.#onDrag(event));
    }
  }

  /** The buttons of the empty state: open a file, paste a table, or draw points. */
  beginnings(strings: Strings): TemplateResult {
    const t = withControls(strings);
    const features = blankFeatures(this.session.model);
    return html`<div class="row">
      ${this.#openers(t, true)}
      ${features && html`<button @click=${() => this.#draw(features)}>${t.drawPoints}</button>`}
    </div>`;
  }

  plotTools(strings: Strings, scene: Scene): PlotTools {
    return this.#tools.forPlot(withControls(strings), scene);
  }

  editTools(strings: Strings, scene: Scene): TemplateResult {
    return this.#tools.render(withControls(strings), scene, false);
  }

  selection(strings: Strings, scene: Scene): TemplateResult | typeof nothing {
    return this.#evaluation.mistakes.selection(withControls(strings), scene);
  }

  mend(strings: Strings, warning: Warning): TemplateResult | typeof nothing {
    return mendButton(withControls(strings), warning, this.#chooser);
  }

  /** `mapped` says that the map is on show, as it may be with no examples. */
  header(strings: Strings, mapped: boolean, error?: Error): TemplateResult {
    const t = withControls(strings);
    const { host, session } = this;
    const filled = host.size > 0;
    // An option may be what keeps the examples from loading, so it must be within reach without them.
    const blocked =
      !!(error ?? this.#chooser.refusal) &&
      (session.requested.task !== 'auto' || hasCode(error, 'invalidOption'));
    const toolbar = html`<div part="toolbar" class="toolbar">
      <div class="row">
        ${filled || mapped ? this.#openers(t, false) : nothing}
        ${filled ? saveButton(t, host) : nothing}
        <span class="row">${historyButtons(t, this)}</span>
        ${filled ? this.#data.columns(t, session.state.provenance.fitted) : nothing}
      </div>
      ${filled || mapped || blocked ? this.#options.render(t, blocked || hasCode(error, 'invalidOption')) : nothing}
      ${filled ? placeOffer(t, this.#chooser) : nothing}
    </div>`;
    return html`${filled || mapped || blocked || session.can('undo') || session.can('redo') ? toolbar : nothing}
    ${this.#data.refusal(t)}
    ${error && !this.#chooser.covers(error) ? refusalView(t, error) : nothing}
    ${this.query.scene && classList(this.query.scene)}
    ${this.#dragging === 'model' ? html`<div class="drop">${t.dropHere}</div>` : nothing}`;
  }

  panels(strings: Strings, scene: Scene): TemplateResult {
    const t = withControls(strings);
    return html`<div class="panels" aria-busy=${this.#chooser.busy}>
      ${this.#evaluation.render(t, scene)} ${this.#tuning.render(t)}
      ${scene.pictures ? nothing : this.#batch.render(t, scene, this.#dragging === 'batch')}
    </div>`;
  }

  #openers(t: ControlStrings, primary: boolean): TemplateResult {
    const open = ([file]: File[]): void => this.#chooser.open(file);
    return html`<span part="open" class="row"
      >${filesButton(t.openFile, { name: 'training', primary }, open)}${pasteField(t, t.pasteTable, (file) => this.#chooser.open(file, { decimal: this.#chooser.pageReading.decimal }))}</span
    >`;
  }

  #draw(features: NumberFeature[]): void {
    this.#tools.tool = 'add';
    this.query.beginBlank(features);
  }

  #onDrag(event: DragEvent): void {
    if (!this.host.controls || !event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    // A page that counts its own drags must still hear them enter and leave.
    if (event.type === 'drop') event.stopPropagation();
    const panel = this.host.renderRoot.querySelector('[part=batch]');
    const target = panel && event.composedPath().includes(panel) ? 'batch' : 'model';
    this.#dragging = event.type === 'dragover' ? target : undefined;
    const [file] = event.dataTransfer.files;
    if (event.type === 'drop' && file) {
      if (target === 'batch') this.#batch.start({ file, read: {} });
      else this.#chooser.open(file);
    }
    this.redraw();
  }
}
