import { readTable, type Classification, type Table } from '../index.js';
import type { PageTable } from './content.js';
import { inPage, tabId } from './page.js';

let element = document.querySelector('knn-classifier')!;
const [tableChoice, labelChoice, decimalChoice] = document.querySelectorAll('select');
const predictButton = document.getElementById('predict') as HTMLButtonElement;

let tables: PageTable[] = [];
let table: Table | undefined;
let steps: Promise<unknown> = Promise.resolve();

/** Runs steps one after another, and shows what each has to say. */
function step(work: () => Promise<string>): void {
  steps = steps
    .then(work)
    .catch((error: Error) => error.message)
    .then((text) => (document.getElementById('status')!.textContent = text));
}

async function listTables(): Promise<string> {
  predictButton.disabled = true;
  tables = await inPage('list');
  tableChoice.replaceChildren(
    ...tables.map(
      ({ title, rows }, i) =>
        new Option(`${i + 1}. ${title || 'Table'} (${rows.length} × ${rows[0].length})`),
    ),
  );
  labelChoice.replaceChildren();
  return openTable();
}

async function openTable(): Promise<string> {
  if (tables.length === 0) return 'This page has no table of data.';
  const { header, rows, locale } = tables[tableChoice.selectedIndex];
  const decimal = (decimalChoice.value || undefined) as '.' | ',' | undefined;
  predictButton.disabled = true;
  table = await readTable(header ? [header, ...rows] : rows, {
    header: header && true,
    locale,
    decimal,
  });
  labelChoice.replaceChildren(...table.columns.map((name) => new Option(name, name)));
  // The last column with gaps is the likeliest to need filling in.
  const hasGaps = (column: number): boolean =>
    new Set(Array.from({ length: table!.size }, (_, row) => table!.cell(row, column) === ''))
      .size === 2;
  labelChoice.selectedIndex =
    [...table.columns.keys()].findLast(hasGaps) ?? table.columns.length - 1;
  return fit();
}

/** The rows to fill in, if the element's model is of the chosen table. A file can be opened there too. */
function unlabelled(): number[] | undefined {
  const { report } = element;
  const columns = report && [
    report.label,
    ...report.features,
    ...report.ignored.map(({ column }) => column),
  ];
  const same = String(columns?.sort()) === String(table?.columns.toSorted());
  return same ? report?.details.unlabelledRows : undefined;
}

/** The element's own controls can change the label, or mend a table that it refused. */
function follow(): string {
  const rows = unlabelled();
  predictButton.disabled = !rows?.length;
  if (!rows) return 'The model below is not of this table.';
  labelChoice.value = element.report!.label;
  return `Rows with a label: ${element.size}. Rows without: ${rows.length}.`;
}

/** Each table gets an element of its own, so that no undo can bring back another table's model. */
function renewElement(): void {
  const fresh = element.cloneNode() as typeof element;
  element.replaceWith(fresh);
  element = fresh;
  fresh.addEventListener('knn-change', ({ detail }) => {
    if (detail.changed === 'examples') step(async () => follow());
  });
}

async function fit(): Promise<string> {
  predictButton.disabled = true;
  renewElement();
  return element
    .fitTable(table!, { label: labelChoice.value })
    .then(follow, () => 'The table could not be used as it is. The message below has ways on.');
}

/** A mean gets one digit more than its neighbours' labels need to tell them apart, in the page's own notation. */
function annotation({ label, confidence, range }: Classification): string {
  if (!range) return `${label} (predicted, ${Math.round(100 * confidence)}%)`;
  const [low, high] = range;
  const spread = high - low || Math.abs(high) / 100 || 1;
  const decimals = Math.min(20, Math.max(0, 1 - Math.floor(Math.log10(spread))));
  const comma = element.report!.details.notes.some(({ code }) => code === 'decimalComma');
  const text = (value: number): string =>
    String(Number(value.toFixed(decimals))).replace('.', comma ? ',' : '.');
  return `${text(label as number)} (predicted, ${text(low)} to ${text(high)})`;
}

async function predict(): Promise<string> {
  const rows = table!.select(unlabelled()!);
  const firstPosition = tables[tableChoice.selectedIndex].header ? 2 : 1;
  const annotations = (await element.classifyAll(rows)).map((answer, i) => ({
    row: rows.position(i) - firstPosition,
    column: labelChoice.selectedIndex,
    text: annotation(answer),
  }));
  const shown = await inPage('annotate', tableChoice.selectedIndex, annotations);
  return shown
    ? `Predictions shown in the page: ${annotations.length}.`
    : 'The table has changed. Read the page again.';
}

tableChoice.addEventListener('change', () => step(openTable));
decimalChoice.addEventListener('change', () => step(openTable));
labelChoice.addEventListener('change', () => step(fit));
predictButton.addEventListener('click', () => step(predict));
document
  .getElementById('remove')!
  .addEventListener('click', () =>
    step(() => inPage('removeAnnotations').then(() => 'The predictions are removed.')),
  );
document.getElementById('refresh')!.addEventListener('click', () => step(listTables));
chrome.runtime.onMessage.addListener((message: { tabId: number }) => {
  if (message.tabId === tabId) step(listTables);
});
step(listTables);
