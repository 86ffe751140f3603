import { html, nothing, type TemplateResult } from 'lit';
import { hasCode } from '../../../base/error.js';
import { noteText } from '../../../features/table/notes.js';
import type { ReadTableOptions } from '../../../features/table/read.js';
import type { Table } from '../../../features/table/table.js';
import { withWords } from '../../../features/table/warning-texts.js';
import type { ControlStrings } from '../../../locales/en/controls.js';
import type { Label } from '../../../model/label.js';
import { warningList } from '../result/warnings.js';
import { labelText, withSymbol, type Palette } from '../symbols.js';
import { correctionForm } from './fields.js';
import { fileButton, pasteField } from './files.js';
import type { PanelOutcome } from './panel-task.js';
import { noteOf, type Predictions } from './predictions.js';
import { readingView } from './reading-view.js';
import { refusalView } from './refusal-view.js';
import { live } from 'lit/directives/live.js';

const SHOWN_ROWS = 8;
const SHOWN_COLUMNS = 12;

/** A longer cell is wrapped, as a text must be read to be corrected, and is cut at the greater length. */
const WRAPPED_LENGTH = 28;
const SHOWN_LENGTH = 1000;

/** The notes of a reader that leave out nothing that the user could miss. */
const UNSHOWN_NOTES = ['noHeader', 'renamed', 'emptyRows', 'repeatedHeader'];

/** What to classify: a file, or else the rows of the model's own table that have no label. */
export interface BatchInput {
  file?: File;
  read: ReadTableOptions;
  lenient?: boolean;
  /** The latest table that was read from the file, which says what choices it has. */
  table?: Table;
}

export interface Batch extends Predictions {
  input: BatchInput;
}

export interface BatchView {
  palette: Palette;
  /** How many rows of the model's own table have no label. */
  unlabelled: number;
  /** What was tried last, and whether it is still at work. */
  latest?: BatchInput;
  running: boolean;
  /** Whether the result is from before the latest correction. */
  stale: boolean;
  leastSureFirst: boolean;
  /** By row, the label that the user gave it. */
  corrections: ReadonlyMap<number, Label>;
  onOrder(leastSureFirst: boolean): void;
  onCorrect(batch: Batch, row: number, label: Label): void;
  /** Whether a file is being dragged over the panel. */
  dragging: boolean;
  onStart(batch: BatchInput): void;
  onDownload(batch: Batch, format: 'csv' | 'xlsx'): void;
}

/** Greater for a row that is less sure: one with no prediction, then one with a warning, by its vote or its interval. */
function doubtOf({ verdicts, warningsOf, doubtful }: Predictions, row: number): number[] {
  const { label, confidence, interval, range } = verdicts[row];
  const [low, high] = interval && Number.isFinite(interval[0]) ? interval : (range ?? []);
  const warned = doubtful > 0 && warningsOf(row).length > 0;
  return [Number(label === null), range ? high! - low! : -confidence || 0, Number(warned)];
}

const orders = new WeakMap<Predictions, number[]>();

function leastSure(predictions: Predictions): number[] {
  if (!orders.has(predictions)) {
    const doubts = predictions.verdicts.map((_, row) => doubtOf(predictions, row));
    const compare = (a: number, b: number): number =>
      doubts[a].reduce((order, each, i) => order || doubts[b][i] - each, 0);
    orders.set(predictions, [...doubts.keys()].sort(compare));
  }
  return orders.get(predictions)!;
}

/** The rows to list. In order of doubt, a corrected row gives way to the next, and the latest one stays on top. */
function listedRows(batch: Batch, { leastSureFirst, corrections }: BatchView): number[] {
  if (!leastSureFirst) return [...batch.verdicts.slice(0, SHOWN_ROWS).keys()];
  const open = leastSure(batch)
    .slice(0, SHOWN_ROWS + corrections.size)
    .filter((row) => !corrections.has(row));
  return [...[...corrections.keys()].slice(-1), ...open].slice(0, SHOWN_ROWS);
}

function preview(t: ControlStrings, batch: Batch, view: BatchView): TemplateResult {
  const { palette, corrections } = view;
  const { table, verdicts, doubtful } = batch;
  const rounded = (value: Label): string =>
    palette.range ? t.amount(value as number, palette.range) : labelText(value, palette);
  const line = (row: number): TemplateResult => {
    const { confidence, interval, label: predicted } = verdicts[row];
    const label = corrections.get(row) ?? predicted;
    const bounds = interval?.every(Number.isFinite) ? interval.map(rounded).join(' – ') : '';
    const usual: [Label, string] | undefined =
      label === null || palette.range ? undefined : [label, rounded(label)];
    return html`<tr>
      <td><strong>${label === null ? '–' : withSymbol(label, palette, rounded(label))}</strong></td>
      <td>
        ${corrections.has(row) ? html`<span class="tag">${t.correctedMark}</span>` : palette.range ? bounds : t.percent(confidence)}
      </td>
      <td class="teach">
        ${correctionForm({ name: palette.range ? t.trueValue : t.trueLabel, action: t.teach, usual }, palette, (own) => view.onCorrect(batch, row, own))}
      </td>
      ${doubtful > 0 ? html`<td class="note">${corrections.has(row) ? '' : noteOf(batch, row, t.warnings)}</td>` : nothing}
      ${table.columns.slice(0, SHOWN_COLUMNS).map((_, column) => {
        const cell = table.typed(row, column)?.shown ?? table.cell(row, column);
        return html`<td class=${String(cell).length > WRAPPED_LENGTH ? 'note' : ''}>
          ${String(cell).slice(0, SHOWN_LENGTH)}
        </td>`;
      })}
    </tr>`;
  };
  return html`<label class="check"
      ><input
        type="checkbox"
        name="least-sure"
        .checked=${live(view.leastSureFirst)}
        @change=${() => view.onOrder(!view.leastSureFirst)}
      />${t.leastSureFirst}</label
    >
    <div
      aria-busy=${view.stale}
      class="scroll"
      tabindex="0"
      role="group"
      aria-label=${t.predictTitle}
    >
      <table class="preview">
        <thead>
          <tr>
            <th>${t.prediction}</th>
            <th>${palette.range ? t.range : t.confidence}</th>
            <th>${t.correction}</th>
            ${doubtful > 0 ? html`<th>${t.note}</th>` : nothing}
            ${table.columns.slice(0, SHOWN_COLUMNS).map((name) => html`<th>${name}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${listedRows(batch, view).map(line)}
        </tbody>
      </table>
    </div>`;
}

/** What is doubtful in the rows, and the lines of the file that were no rows. */
function caveats(
  t: ControlStrings,
  { table, doubtful }: Predictions,
): TemplateResult | typeof nothing {
  const { notes, warnings, selected } = table.origin;
  const skipped = selected ? [] : notes.filter(({ code }) => !UNSHOWN_NOTES.includes(code));
  const lines = [
    ...(doubtful > 0 ? [t.doubtfulRows(doubtful)] : []),
    ...skipped.map((note) => noteText(note, t.notes)),
  ];
  return warningList(t, selected ? [] : warnings.map(withWords), lines);
}

function refusal(t: ControlStrings, error: Error, { latest, onStart }: BatchView): TemplateResult {
  if (!latest) return refusalView(t, error);
  const mendable = hasCode(error, 'wordInQueries', 'wrongUnit', 'noKnownValues');
  return refusalView(t, error, {
    title: latest.file && t.rowsRefused(latest.file.name),
    mends: mendable
      ? [{ text: t.classifyAnyway, onPress: () => onStart({ ...latest, lenient: true }) }]
      : [],
  });
}

function reading(
  t: ControlStrings,
  input: BatchInput | undefined,
  { onStart }: BatchView,
  error?: Error,
): TemplateResult | typeof nothing {
  if (!input?.file) return nothing;
  const title = t.readingOf(input.file.name);
  const onRead = (read: ReadTableOptions): void => onStart({ ...input, read });
  return html`<div class="reading" role="group" aria-label=${title}>
    <p class="hint">${title}</p>
    ${readingView(t, { ...input, error, complete: true, onRead })}
  </div>`;
}

export function batchPanel(
  t: ControlStrings,
  { result, error }: PanelOutcome<Batch>,
  view: BatchView,
): TemplateResult {
  const { palette, unlabelled, latest, running, dragging, onStart, onDownload } = view;
  const regression = !!palette.range;
  // A file that was cancelled gives the controls back to the one whose result is on show.
  const controlled = error || running ? latest : result?.input;
  return html`<div part="batch" class="panel wide">
    <div class="panel-head">
      <div>
        <p class="title">${t.predictTitle}</p>
        <p class="hint">${t.predictHint}</p>
      </div>
      <div class="row">
        ${unlabelled > 0 ? html`<button @click=${() => onStart({ read: {} })}>${t.classifyUnlabelled(unlabelled, regression)}</button>` : nothing}
        ${fileButton(t.classifyFile(regression), 'queries', false, (file) => onStart({ file, read: {} }))}
        ${pasteField(t, t.pasteRows, (file) => onStart({ file, read: {} }))}
      </div>
    </div>
    ${error ? refusal(t, error, view) : nothing} ${reading(t, controlled, view, error)}
    <div class="panel-head ${result ? '' : 'silent'}">
      <p aria-live="polite">
        ${result?.input.file ? html`<strong class="file-name">${result.input.file.name}</strong>` : nothing}
        ${result ? t.classified(result.verdicts.length, SHOWN_ROWS, regression) : nothing}
      </p>
      ${
        result
          ? html`<div class="row">
              <button
                class="primary"
                ?disabled=${view.stale}
                @click=${() => onDownload(result, 'csv')}
              >
                ${t.download.csv}
              </button>
              <button ?disabled=${view.stale} @click=${() => onDownload(result, 'xlsx')}>
                ${t.download.xlsx}
              </button>
            </div>`
          : nothing
      }
    </div>
    ${result ? [caveats(t, result), preview(t, result, view)] : nothing}
    ${dragging ? html`<div class="drop">${t.dropRows}</div>` : nothing}
  </div>`;
}
