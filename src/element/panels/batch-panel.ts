import { html, nothing, type TemplateResult } from 'lit';
import { readTable, type CallOptions, type Table } from '../../core.js';
import { subProgress } from '../../tasks/call.js';
import type { Context } from '../context.js';
import { percent } from '../views/format.js';
import { withSymbol } from '../views/symbols.js';
import { download, fileButton } from './files.js';
import type { PanelTask } from './panel-task.js';
import { predictionsCsv, predictRows, type Predictions } from './predictions.js';

const SHOWN_ROWS = 8;
const SHOWN_COLUMNS = 12;

function preview(
  { t, host }: Context,
  { table, labels, confidences }: Predictions,
): TemplateResult {
  const { classes } = host;
  return html`<div class="scroll" tabindex="0" role="group" aria-label=${t.predictTitle}>
    <table class="preview">
      <thead>
        <tr>
          <th>${t.prediction}</th>
          <th>${t.confidence}</th>
          ${table.columns.slice(0, SHOWN_COLUMNS).map((name) => html`<th>${name}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${labels.slice(0, SHOWN_ROWS).map(
          (label, row) =>
            html`<tr>
              <td><strong>${label === null ? '–' : withSymbol(label, classes)}</strong></td>
              <td>${percent(confidences[row])}</td>
              ${table
                .row(row)
                .slice(0, SHOWN_COLUMNS)
                .map((cell) => html`<td>${cell}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
}

export function batchPanel(context: Context, task: PanelTask<Predictions>): TemplateResult {
  const { t, controller } = context;
  const { result } = task;
  const { table, report } = controller.source;
  const start = (read: (call: CallOptions) => Promise<Table>): void =>
    task.start((signal) =>
      controller.call('search', 'reads', { signal }, async (call) =>
        predictRows(
          controller.classifier,
          await read(subProgress(call, 0, 0.2)),
          subProgress(call, 0.2, 1),
        ),
      ),
    );
  const onFile = (file: File): void =>
    start((call) => readTable(file, controller.attributes().read, call));
  return html`<div part="batch" class="panel wide">
    <div class="panel-head">
      <div>
        <p class="title">${t.predictTitle}</p>
        <p class="hint">${t.predictHint}</p>
      </div>
      <div class="row">
        ${table && report?.unlabelled ? html`<button @click=${() => start(async () => table.select(report.details.unlabelledRows))}>${t.classifyUnlabelled(report.unlabelled)}</button>` : nothing}
        ${fileButton(t.classifyFile, 'queries', false, onFile)}
      </div>
    </div>
    <div class="panel-head">
      <p aria-live="polite">${result ? t.classified(result.labels.length, SHOWN_ROWS) : nothing}</p>
      ${result ? html`<button class="primary" @click=${async () => download(await predictionsCsv(result), 'predictions.csv')}>${t.download}</button>` : nothing}
    </div>
    ${result ? preview(context, result) : nothing}
  </div>`;
}
