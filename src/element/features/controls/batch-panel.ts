import { html, nothing, type TemplateResult } from 'lit';
import { hasCode } from '../../../core/error.js';
import { word } from '../../../core/messages/message.js';
import type { ReadTableOptions } from '../../../table/read.js';
import type { Table } from '../../../table/table.js';
import type { ControlStrings } from '../../../locales/en/controls.js';
import { withSymbol, type Palette } from '../../views/symbols.js';
import { warningList } from '../result/warnings.js';
import { fileButton, pasteField } from './files.js';
import type { PanelOutcome } from './panel-task.js';
import { noteOf, type Predictions } from './predictions.js';
import { readingView } from './reading-view.js';
import { refusalView } from './refusal-view.js';

const SHOWN_ROWS = 8;
const SHOWN_COLUMNS = 12;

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
  /** Whether a file is being dragged over the panel. */
  dragging: boolean;
  onStart(batch: BatchInput): void;
  onDownload(predictions: Predictions, format: 'csv' | 'xlsx'): void;
}

function preview(t: ControlStrings, predictions: Predictions, palette: Palette): TemplateResult {
  const { table, verdicts, doubtful } = predictions;
  const line = (
    { label, confidence, range }: Predictions['verdicts'][0],
    row: number,
  ): TemplateResult => {
    const note = noteOf(predictions, row, t.warnings);
    const rounded = (value: number): string => t.amount(value, palette.range!);
    return html`<tr>
      <td>
        <strong
          >${label === null ? '–' : withSymbol(label, palette, range && rounded(label as number))}</strong
        >
      </td>
      <td>${palette.range ? range?.map(rounded).join(' – ') : t.percent(confidence)}</td>
      ${doubtful > 0 ? html`<td class="note">${note}</td>` : nothing}
      ${table.columns.slice(0, SHOWN_COLUMNS).map((_, column) => html`<td>${table.typed(row, column)?.shown ?? table.cell(row, column)}</td>`)}
    </tr>`;
  };
  return html`<div class="scroll" tabindex="0" role="group" aria-label=${t.predictTitle}>
    <table class="preview">
      <thead>
        <tr>
          <th>${t.prediction}</th>
          <th>${palette.range ? t.range : t.confidence}</th>
          ${doubtful > 0 ? html`<th>${t.note}</th>` : nothing}
          ${table.columns.slice(0, SHOWN_COLUMNS).map((name) => html`<th>${name}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${verdicts.slice(0, SHOWN_ROWS).map(line)}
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
    ...skipped.map((note) => word(note, t.notes)),
  ];
  return warningList(t, selected ? [] : warnings, lines);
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
              <button class="primary" @click=${() => onDownload(result, 'csv')}>
                ${t.download.csv}
              </button>
              <button @click=${() => onDownload(result, 'xlsx')}>${t.download.xlsx}</button>
            </div>`
          : nothing
      }
    </div>
    ${result ? [caveats(t, result), preview(t, result, palette)] : nothing}
    ${dragging ? html`<div class="drop">${t.dropRows}</div>` : nothing}
  </div>`;
}
