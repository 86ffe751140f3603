import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { Queue } from '../../../base/scheduling.js';
import type { ControlStrings } from '../../../locales/en/controls.js';
import { digitsAmong } from '../../../locales/formats.js';
import { asNeighbors } from '../../../model/answers.js';
import type { Label } from '../../../model/label.js';
import { predict } from '../../../model/prediction.js';
import { ignoreFailure } from '../../host.js';
import type { PlotTools } from '../map/interaction.js';
import type { Palette } from '../symbols.js';
import { View } from '../view.js';
import { typedLabel } from './fields.js';

const TOOLS = ['move', 'add', 'remove'] as const;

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
export class EditTools extends View {
  tool: (typeof TOOLS)[number] = 'move';
  readonly #presses = new Queue();
  #typed = '';

  forPlot(t: ControlStrings, palette: Palette): PlotTools {
    return {
      moving: this.tool === 'move',
      adding: this.tool === 'add',
      content: this.render(t, palette, true),
      press: (id, moveQuery) => {
        if (this.tool === 'add') {
          if (!moveQuery) return;
          moveQuery();
          this.#addQuery(palette);
        } else if (id !== undefined) this.#edit(this.host.remove(id));
      },
    };
  }

  /** Only where there is a map does it offer the tools for a click. */
  render(t: ControlStrings, palette: Palette, mapped: boolean): TemplateResult {
    const choose = (tool: (typeof TOOLS)[number]): void => {
      this.tool = tool;
      this.redraw();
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
        <button @click=${once(() => this.#addQuery(palette))}>${t.addHere}</button>
        <button @click=${once(() => this.#removeNearest())}>${t.removeNearest}</button>
        <button class="take-back" @click=${() => ignoreFailure(this.host.undo())}>
          ${t.takeBack}
        </button>
      </div>
    </div>`;
  }

  #edit(change: Promise<unknown>): void {
    this.query.pin();
    ignoreFailure(change);
  }

  #addQuery(palette: Palette): void {
    const label = typedLabel(this.#typed.trim() || String(usualLabel(palette)), palette);
    if (!this.query.incomplete) this.#edit(this.host.add(this.query.row, [label]));
  }

  /** Searches again in the queue, as the answer on show may predate the last removal. */
  #removeNearest(): void {
    const { row, incomplete } = this.query;
    const remove = async (): Promise<void> => {
      if (this.host.size === 0) return;
      const { ids } = await this.session.peek((run) =>
        predict({ ...run, options: { ...run.options, k: 1 } }, row, asNeighbors),
      );
      await this.host.remove(ids);
    };
    if (!incomplete) this.#edit(this.#presses.run(remove));
  }
}
