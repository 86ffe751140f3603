/** Classifies a file of rows, and teaches the model the user's corrections to them. */
import { html, nothing, type TemplateResult } from 'lit';
import { subProgress } from '../../../base/call.js';
import { hasCode } from '../../../base/error.js';
import { lazy } from '../../../base/lazy.js';
import { recordIn } from '../../../features/table/example-cells.js';
import { matchColumns } from '../../../features/table/match-columns.js';
import { noteText } from '../../../features/table/notes.js';
import { readCells } from '../../../features/table/read-cells.js';
import { readTableFor, wantedBy, type ReadTableOptions } from '../../../features/table/read.js';
import type { Table, TableRecord } from '../../../features/table/table.js';
import { withWords } from '../../../features/table/warning-texts.js';
import type { ControlStrings } from '../../../locales/en/controls.js';
import type { Label } from '../../../model/label.js';
import { ignoreFailure } from '../../host.js';
import type { Scene } from '../../live-query.js';
import { warningList } from '../result/warnings.js';
import { labelText, withSymbol, type Palette } from '../symbols.js';
import { View } from '../view.js';
import { checkField, correctionForm } from './fields.js';
import { filesButton, pasteField, saveAs } from './files.js';
import { panelHead, PanelTask } from './panel-task.js';
import { leastSure, noteOf, predictRows, type Predictions } from './predictions.js';
import { readingView } from './reading-view.js';
import { refusalView } from './refusal-view.js';

const loadDownload = lazy(() => import('./download.js'));

const SHOWN_ROWS = 8;
const SHOWN_COLUMNS = 12;

/** A longer cell is wrapped, as a text must be read to be corrected, and is cut at the greater length. */
const WRAPPED_LENGTH = 28;
const SHOWN_LENGTH = 1000;

/** The notes of a reader that leave out nothing that the user could miss. */
const UNSHOWN_NOTES = ['noHeader', 'renamed', 'emptyRows', 'repeatedHeader'];

/** What to classify: a file, or else the rows of the model's own table that have no label. */
interface BatchInput {
  file?: File;
  read: ReadTableOptions;
  lenient?: boolean;
  /** The latest table that was read from the file, which says what choices it has. */
  table?: Table;
}

interface Batch extends Predictions {
  input: BatchInput;
}

/** The rows to list. In order of doubt, a corrected row gives way to the next, and the latest one stays on top. */
function listedRows(
  batch: Batch,
  leastSureFirst: boolean,
  corrections: Map<number, Label>,
): number[] {
  if (!leastSureFirst) return [...batch.verdicts.slice(0, SHOWN_ROWS).keys()];
  const open = leastSure(batch)
    .slice(0, SHOWN_ROWS + corrections.size)
    .filter((row) => !corrections.has(row));
  return [...[...corrections.keys()].slice(-1), ...open].slice(0, SHOWN_ROWS);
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

export class BatchPanel extends View {
  readonly #task = new PanelTask<Batch>(this, () => this.session.version);
  /** What was tried last. */
  #latest?: BatchInput;
  #leastSureFirst = false;
  /** By row of the latest table, the id of the example that it became. They hold for the examples that began as `base`. */
  #taught?: { ids: Map<number, number>; base: Scene['base']; version: number };
  /** What stays on show while a correction is made, and the rows are predicted again. */
  #before?: Batch;

  start(batch: BatchInput): void {
    this.#taught = this.#before = undefined;
    this.#run((this.#latest = { ...batch, table: undefined }));
  }

  /** `dragging` says that a file is being dragged over the panel. */
  render(t: ControlStrings, scene: Scene, dragging: boolean): TemplateResult {
    const [session, task] = [this.session, this.#task];
    if (this.#taught?.base !== scene.base) this.#taught = this.#before = undefined;
    // Once the user is correcting rows, those follow every change of the model, such as an undo.
    if (this.#taught && this.#taught.version !== session.version) {
      this.#taught.version = session.version;
      queueMicrotask(() => this.#run(this.#before!.input));
    }
    if (task.result && this.#taught) this.#before = task.result;
    if (task.error) this.#before = task.result;

    const [result, error] = [task.result ?? this.#before, task.error];
    const regression = !!scene.range;
    const unlabelled = this.host.report?.unlabelled ?? 0;
    // A file that was cancelled gives the controls back to the one whose result is on show.
    const controlled = error || task.running ? this.#latest : result?.input;
    const open = (file: File): void => this.start({ file, read: {} });
    const openers = html`<div class="row">
      ${unlabelled > 0 ? html`<button @click=${() => this.start({ read: {} })}>${t.classifyUnlabelled(unlabelled, regression)}</button>` : nothing}
      ${filesButton(t.classifyFile(regression), { name: 'queries' }, ([file]) => open(file))}
      ${pasteField(t, t.pasteRows, open)}
    </div>`;
    const download = (format: 'csv' | 'xlsx'): TemplateResult =>
      html`<button
        class=${format === 'csv' ? 'primary' : nothing}
        ?disabled=${!task.result}
        @click=${() => this.#download(t, scene, result!, format)}
      >
        ${t.download[format]}
      </button>`;
    return html`<div part="batch" class="panel wide">
      ${panelHead(t.predictTitle, t.predictHint, openers)}
      ${error ? this.#refusal(t, error) : nothing} ${this.#reading(t, controlled, error)}
      <div class="panel-head ${result ? '' : 'silent'}">
        <p aria-live="polite">
          ${result?.input.file ? html`<strong class="file-name">${result.input.file.name}</strong>` : nothing}
          ${result ? t.classified(result.verdicts.length, SHOWN_ROWS, regression) : nothing}
        </p>
        ${result ? html`<div class="row">${download('csv')} ${download('xlsx')}</div>` : nothing}
      </div>
      ${result ? [caveats(t, result), this.#preview(t, result, scene)] : nothing}
      ${dragging ? html`<div class="drop">${t.dropRows}</div>` : nothing}
    </div>`;
  }

  #refusal(t: ControlStrings, error: Error): TemplateResult {
    const latest = this.#latest!;
    const mendable = hasCode(error, 'wordInQueries', 'wrongUnit', 'noKnownValues');
    return refusalView(t, error, {
      title: latest.file && t.rowsRefused(latest.file.name),
      mends: mendable ? [[t.classifyAnyway, () => this.start({ ...latest, lenient: true })]] : [],
    });
  }

  #reading(t: ControlStrings, input?: BatchInput, error?: Error): TemplateResult | typeof nothing {
    if (!input?.file) return nothing;
    const title = t.readingOf(input.file.name);
    const onRead = (read: ReadTableOptions): void => this.start({ ...input, read });
    return html`<div class="reading" role="group" aria-label=${title}>
      <p class="hint">${title}</p>
      ${readingView(t, { ...input, error, complete: true, onRead })}
    </div>`;
  }

  #preview(t: ControlStrings, batch: Batch, palette: Palette): TemplateResult {
    const corrections = this.#corrections();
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
        <td>
          <strong>${label === null ? '–' : withSymbol(label, palette, rounded(label))}</strong>
        </td>
        <td>
          ${corrections.has(row) ? html`<span class="tag">${t.correctedMark}</span>` : palette.range ? bounds : t.percent(confidence)}
        </td>
        <td class="teach">
          ${correctionForm({ name: palette.range ? t.trueValue : t.trueLabel, action: t.teach, usual }, palette, (own) => ignoreFailure(this.#correct(batch, row, own)))}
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
    const order = (leastSureFirst: boolean): void => {
      this.#leastSureFirst = leastSureFirst;
      this.redraw();
    };
    return html`${checkField(t.leastSureFirst, this.#leastSureFirst, order, { name: 'least-sure' })}
      <div
        aria-busy=${!this.#task.result}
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
            ${listedRows(batch, this.#leastSureFirst, corrections).map(line)}
          </tbody>
        </table>
      </div>`;
  }

  /** By row, the label that it has as an example. */
  #corrections(): Map<number, Label> {
    const { examples } = this.session.model;
    const rows = [...(this.#taught?.ids ?? [])].map(([row, id]) => [row, examples.rowOf(id)]);
    return new Map(rows.flatMap(([row, at]) => (at < 0 ? [] : [[row, examples.labelAt(at)]])));
  }

  #run(input: BatchInput): void {
    const { file, read, lenient = false } = input;
    const { fitted } = this.session.state.provenance;
    this.#task.start((signal) =>
      this.session.read('search', { signal }, async (run) => {
        input.table ??= file
          ? await readTableFor(
              wantedBy(run.model.examples.schema),
              file,
              read,
              subProgress(run.call, 0, 0.2),
            )
          : fitted!.table.select(fitted!.report.details.unlabelledRows);
        const predictions = await predictRows(
          { ...run, lenient, call: subProgress(run.call, 0.2, 1) },
          input.table,
        );
        return { ...predictions, input };
      }),
    );
  }

  /** The row as the whole file was read, as its decimal mark or its order in dates may not show in one row. */
  #recordAt(table: Table, row: number, lenient?: boolean): Promise<TableRecord> {
    return this.session.peek(async ({ model: { examples } }) => {
      const read = await readCells(table, examples, 'lenient');
      const record: Record<string, TableRecord[string]> = { ...recordIn(read, row) };
      // A category that is new to the model was read as missing.
      const indexes = matchColumns(table, examples);
      indexes.forEach((column, f) => {
        const { name, type } = examples.schema!.features[f];
        if (column >= 0 && (type === 'category' || !lenient)) {
          record[name] ??= table.cell(row, column);
        }
      });
      // Any other column may become a feature later. A row that is taught has no time or weight of its own.
      const { label, groups = '', time = '', sampleWeights = '' } = examples.schema!;
      const taken = new Set([
        ...indexes,
        ...[label, time, sampleWeights].map((name) => table.indexOf(name)),
      ]);
      table.columns.forEach((name, column) => {
        const isKept =
          column === table.indexOf(groups) || (table.origin.hasHeader && !taken.has(column));
        if (isKept) record[name] ??= table.cell(row, column);
      });
      return record;
    });
  }

  async #correct(batch: Batch, row: number, label: Label): Promise<void> {
    const session = this.session;
    const taught = (this.#taught ??= {
      ids: new Map(),
      base: session.state.provenance.base,
      version: session.version,
    });
    this.#before = batch;
    if (this.#corrections().has(row)) return session.relabel(taught.ids.get(row)!, label);
    const record = await this.#recordAt(batch.table, row, batch.input.lenient);
    const [id] = await this.host.add(record, [label]);
    taught.ids.set(row, id);
    this.redraw();
  }

  #download(t: ControlStrings, { spellings }: Scene, batch: Batch, format: 'csv' | 'xlsx'): void {
    const { fitted } = this.session.state.provenance;
    const corrected = { labels: this.#corrections(), note: t.correctedNote };
    const download = { format, texts: t.warnings, fitted, spellings, corrected };
    const writing = this.session.read('save', {}, async (run) =>
      (await loadDownload(run.call.signal)).predictionsFile(run, batch, download),
    );
    ignoreFailure(writing.then((file) => saveAs(file, `predictions.${format}`)));
  }
}
