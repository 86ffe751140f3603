import { readTable, type Table } from '../index.js';
import type { PageTable } from './content.js';
import { inPage, tabId } from './page.js';

const element = document.querySelector('knn-classifier')!;
const [tableChoice, labelChoice, decimalChoice] = document.querySelectorAll('select');
const predictButton = document.getElementById('predict') as HTMLButtonElement;

/** A usual k, lowered for a table with few labelled rows. */
const K = 5;

let tables: PageTable[] = [];
let table: Table | undefined;
let unlabelled: number[] = [];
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

async function fit(): Promise<string> {
  predictButton.disabled = true;
  unlabelled = (await element.fitTable(table!, { label: labelChoice.value })).details
    .unlabelledRows;
  element.k = Math.min(K, Math.ceil(element.size / element.classes.length / 2));
  predictButton.disabled = unlabelled.length === 0;
  return `Rows with a label: ${element.size}. Rows without: ${unlabelled.length}.`;
}

/** Undo in the controls below can bring back the model of another table or label. */
function holdsChosenTable(): boolean {
  const { report } = element;
  return (
    !!report &&
    report.label === labelChoice.value &&
    String(report.details.unlabelledRows) === String(unlabelled) &&
    report.features.every((name) => table!.columns.includes(name))
  );
}

async function predict(): Promise<string> {
  if (!holdsChosenTable()) await fit();
  const rows = table!.select(unlabelled);
  const firstPosition = tables[tableChoice.selectedIndex].header ? 2 : 1;
  const annotations = (await element.classifyAll(rows)).map(({ label, confidence }, i) => ({
    row: rows.position(i) - firstPosition,
    column: labelChoice.selectedIndex,
    text: `${label} (predicted, ${Math.round(100 * confidence)}%)`,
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
