import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { ControlStrings } from '../../../locales/en/controls.js';
import { digitsAmong } from '../../../locales/formats.js';
import type { Label } from '../../../model/label.js';
import type { PlotTools } from '../map/interaction.js';
import type { Palette } from '../symbols.js';
import { typedLabel } from './fields.js';

const TOOLS = ['move', 'add', 'remove'] as const;

export interface EditActions {
  /** Adds the query as an example. */
  add(label: Label): void;
  remove(id: number): void;
  removeNearest(): void;
  undo(): void;
  redraw(): void;
}

/** Ignores the second click of a double click. */
function once(press: () => void): (event: MouseEvent) => void {
  return ({ detail }) => void (detail === 2 || press());
}

function usualLabel({ classes, slots, range }: Palette): Label {
  if (!range) return classes[0] ?? slots[0] ?? 'A';
  const middle = (range[0] + range[1]) / 2;
  return Number(middle.toPrecision(digitsAmong(middle, range)));
}

/** Adds and removes examples, by clicks on the plot or by two buttons that need no pointer. */
export class EditTools {
  readonly #actions: EditActions;
  tool: (typeof TOOLS)[number] = 'move';
  #typed = '';

  constructor(actions: EditActions) {
    this.#actions = actions;
  }

  forPlot(t: ControlStrings, palette: Palette): PlotTools {
    return {
      moving: this.tool === 'move',
      adding: this.tool === 'add',
      content: this.#render(t, palette),
      press: (id, moveQuery) => {
        if (this.tool === 'add') {
          if (!moveQuery) return;
          moveQuery();
          this.#actions.add(this.#label(palette));
        } else if (id !== undefined) this.#actions.remove(id);
      },
    };
  }

  /** For a model that has no map. */
  renderWithoutMap(t: ControlStrings, palette: Palette): TemplateResult {
    return this.#render(t, palette, false);
  }

  #render(t: ControlStrings, palette: Palette, mapped = true): TemplateResult {
    const choose = (tool: (typeof TOOLS)[number]): void => {
      this.tool = tool;
      this.#actions.redraw();
    };
    return html`<div class="edit-tools">
      ${
        mapped
          ? html`<div class="field">
              <span id="tool">${t.tool}</span>
              <div class="segments" role="radiogroup" aria-labelledby="tool">
                ${TOOLS.map((tool) => html`<label class=${tool === this.tool ? 'chosen' : ''}><input type="radio" name="tool" value=${tool} .checked=${live(tool === this.tool)} @change=${() => choose(tool)} />${t.tools[tool]}</label>`)}
              </div>
            </div>`
          : nothing
      }
      <label class="field new-label"
        ><span>${t.newLabel}</span>
        <input
          type="text"
          name="new-label"
          list="classes"
          placeholder=${usualLabel(palette)}
          .value=${this.#typed}
          @input=${(event: Event) => (this.#typed = (event.target as HTMLInputElement).value)}
        />
      </label>

      <div class="row">
        <button @click=${once(() => this.#actions.add(this.#label(palette)))}>${t.addHere}</button>
        <button @click=${once(() => this.#actions.removeNearest())}>${t.removeNearest}</button>
        <button class="take-back" @click=${() => this.#actions.undo()}>${t.takeBack}</button>
      </div>
    </div>`;
  }

  #label(palette: Palette): Label {
    return typedLabel(this.#typed.trim() || String(usualLabel(palette)), palette);
  }
}
