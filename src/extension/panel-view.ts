import { html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { live } from 'lit/directives/live.js';
import { until } from 'lit/directives/until.js';
import type { PanelStrings } from '../locales/en/panel.js';
import type { PanelSession } from './session.js';
import type { Source } from './sheet.js';

const SHOWN_ROWS = 100;

function choice<T>(
  id: string,
  title: string,
  choices: (readonly [T, string])[],
  chosen: T | undefined,
  onChoose: (value: T) => void,
): TemplateResult {
  const onChange = (event: Event): void =>
    onChoose(choices[(event.target as HTMLSelectElement).selectedIndex][0]);
  return html`<label
    >${title}
    <select id=${id} ?disabled=${choices.length === 0} @change=${onChange}>
      ${choices.map(([value, text]) => html`<option .selected=${live(value === chosen)}>${text}</option>`)}
    </select></label
  >`;
}

function nameOf(t: PanelStrings, source: Source, position: number): string {
  if ('text' in source) return source.title;
  const { title, rows } = source;
  return `${t.number(position + 1)}. ${title || t.table} (${t.number(rows.length)} × ${t.number(rows[0].length)})`;
}

/** What would be written, with how far to trust it. */
function preview(t: PanelStrings, session: PanelSession): TemplateResult | typeof nothing {
  const { predictions, estimate, chosen } = session;
  if (predictions.length === 0) return nothing;
  return html`<p id="estimate">${keyed(estimate, until(estimate, t.estimating))}</p>
    <div class="scroll" tabindex="0" role="group" aria-label=${t.prediction}>
      <table id="preview">
        <thead>
          <tr>
            <th>${t.example}</th>
            <th>${t.prediction}</th>
            <th>${session.element?.options.task === 'regression' ? t.range : t.confidence}</th>
          </tr>
        </thead>
        <tbody>
          ${predictions.slice(0, SHOWN_ROWS).map(
            ({ rowName, label, agreement, doubt }) =>
              html`<tr>
                <th scope="row">${rowName}</th>
                <td><strong>${label}</strong></td>
                <td>
                  ${agreement}
                  ${doubt ? html`<span class="doubt">${t.doubtful}</span><small>${doubt}</small>` : nothing}
                </td>
              </tr>`,
          )}
        </tbody>
      </table>
      ${predictions.length > SHOWN_ROWS ? html`<p>${t.more(predictions.length - SHOWN_ROWS)}</p>` : nothing}
    </div>
    <div class="buttons">
      ${
        'text' in chosen!
          ? html`<button class="primary" @click=${() => session.copy()}>
              ${t.copyPredictions}
            </button>`
          : html`<button class="primary" @click=${() => session.write()}>
                ${t.showPredictions}
              </button>
              <button @click=${() => session.unwrite()}>${t.removePredictions}</button>`
      }
    </div>`;
}

export function panelView(t: PanelStrings, session: PanelSession): TemplateResult {
  const { sources, chosen, sheet, label, decimal, status, element } = session;
  const marks = [
    [undefined, t.choices.auto],
    ['.', t.decimals.point],
    [',', t.decimals.comma],
  ] as const;
  return html`<h1>${t.panelTitle}</h1>
    ${choice(
      'table',
      t.table,
      sources.map((source, i) => [source, nameOf(t, source, i)]),
      chosen,
      (source) => session.chooseTable(source),
    )}
    <div class="pair">
      <button @click=${() => session.readPage()}>${t.readAgain}</button>
      <input
        type="text"
        id="paste"
        autocomplete="off"
        aria-label=${t.pasteTable}
        placeholder=${t.pasteTable}
        title=${t.pasteHelp}
        @input=${(event: Event) => ((event.target as HTMLInputElement).value = '')}
      />
      ${choice('label', t.labelColumn, sheet?.table.columns.map((name) => [name, name]) ?? [], label, (name) => session.chooseLabel(name))}
      ${choice<'.' | ',' | undefined>('decimal', t.reading.decimal, [...marks], decimal, (mark) => session.chooseDecimal(mark))}
    </div>
    <p id="status" role="status">${status}</p>
    ${sheet?.gaps.map(({ text, column }) => html`<p class="gap">${t.gap(text, column)}</p>`)}
    ${preview(t, session)}
    ${
      element
        ? html`<h2>${t.howRead}</h2>
            ${element}`
        : nothing
    }`;
}
