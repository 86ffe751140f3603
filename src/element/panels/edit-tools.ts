import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Label } from '../../core.js';
import { ignoreFailure, type Context } from '../context.js';
import type { Scene } from '../live-query.js';
import type { PlotTools } from '../plot/plot.js';

const TOOLS = ['move', 'add', 'remove'] as const;
const SUGGESTED_CLASSES = 100;

/** Adds and removes examples, by clicks on the plot or by two buttons that need no pointer. */
export class EditTools implements PlotTools {
  readonly #context: Context;
  #tool: (typeof TOOLS)[number] = 'move';
  #typed = '';

  constructor(context: Context) {
    this.#context = context;
  }

  get moving(): boolean {
    return this.#tool === 'move';
  }

  press(id: number | undefined, moveQuery: () => void): void {
    if (this.#tool === 'remove') return this.#remove(id);
    moveQuery();
    this.#add();
  }

  render({ classes }: Scene): TemplateResult {
    const { t, query, host } = this.#context;
    const choose = (tool: (typeof TOOLS)[number]): void => {
      this.#tool = tool;
      host.requestUpdate();
    };
    return html`<div class="edit-tools">
      <div class="field">
        <span id="tool">${t.tool}</span>
        <div class="segments" role="radiogroup" aria-labelledby="tool">
          ${TOOLS.map((tool) => html`<label><input type="radio" name="tool" value=${tool} .checked=${live(tool === this.#tool)} @change=${() => choose(tool)} />${t.tools[tool]}</label>`)}
        </div>
      </div>
      <label class="field new-label"
        ><span>${t.newLabel}</span>
        <input
          type="text"
          name="new-label"
          list="classes"
          placeholder=${classes[0]}
          .value=${this.#typed}
          @input=${(event: Event) => (this.#typed = (event.target as HTMLInputElement).value)}
        />
      </label>
      <datalist id="classes">
        ${classes.slice(0, SUGGESTED_CLASSES).map((label) => html`<option value=${label}></option>`)}
      </datalist>
      <div class="row">
        <button @click=${() => this.#add()}>${t.addHere}</button>
        <button @click=${() => this.#remove(query.answer?.result.neighbors[0].id)}>
          ${t.removeNearest}
        </button>
      </div>
    </div>`;
  }

  /** An existing class keeps its type, and a new one is a number if all the others are. */
  #label(): Label {
    const { classes } = this.#context.host;
    const text = this.#typed.trim() || String(classes[0]);
    const numeric =
      classes.every((label) => typeof label === 'number') &&
      Number.isFinite(Number(text)) &&
      String(Number(text)) === text;
    return classes.find((label) => String(label) === text) ?? (numeric ? Number(text) : text);
  }

  #add(): void {
    const { host, query } = this.#context;
    if (query.incomplete) return;
    query.pin();
    ignoreFailure(host.add(query.row, [this.#label()]));
  }

  #remove(id: number | undefined): void {
    const { host, query } = this.#context;
    if (id === undefined) return;
    query.pin();
    ignoreFailure(host.remove(id));
  }
}
