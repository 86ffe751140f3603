import { html, render } from 'lit';
import type { KnnClassifierElement, KnnOptions } from '../index.js';
import { copiesText } from './copy.js';
import { DATASETS, type Dataset } from './datasets.js';
import { holds, MODEL_FILE, snippetFor, type Snippet } from './snippet.js';

/** Changes come in bursts, so the HTML is written after a pause of this many ms. */
const PAUSE = 250;

const ADVICE = {
  table: 'Paste it into a page beside the package’s dist folder.',
  inline:
    'Paste it into a page beside the package’s dist folder. It holds your examples, so whoever gets the page gets them.',
  file: `Paste it into a page beside the package’s dist folder, and download ${MODEL_FILE} to the same place.`,
};

/**
 * A chip sets options along with its data, and the element's undo takes back only the data. So this
 * brings back the options too. It gives the function to call before a chip sets them.
 */
function keepOptionsForUndo(element: KnnClassifierElement): () => void {
  const left = new Map<unknown, KnnOptions>();
  const modelOnShow = (): unknown => element.report ?? [element.size, element.dimensions].join();
  let shown = modelOnShow();
  const keep = (): void =>
    void left.set(shown, { k: element.k, scale: element.scale, metric: element.metric });
  element.addEventListener('knn-change', () => {
    const model = modelOnShow();
    const options = model === shown ? undefined : left.get(model);
    if (options) {
      left.delete(model);
      keep();
      element.configure(options);
    }
    shown = model;
  });
  return keep;
}

export function startPlayground(): void {
  const element = document.querySelector('knn-classifier')!;
  const part = (id: string): HTMLElement => document.getElementById(id)!;
  const [copy, download] = [
    part('copy') as HTMLButtonElement,
    part('download') as HTMLAnchorElement,
  ];
  element.task = 'auto';
  const keepOptions = keepOptionsForUndo(element);
  /** By a table's report, the data set that it was, or nothing for the user's own. */
  const known = new WeakMap<object, Promise<Dataset | undefined>>();
  let queried = false;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function datasetOnShow(): Promise<Dataset | undefined> | undefined {
    const { report, src } = element;
    const dataset = DATASETS.find((each) => each.src === src)!;
    if (report && !known.has(report)) {
      known.set(
        report,
        holds(element, dataset).then((same) => (same ? dataset : undefined)),
      );
    }
    return report && known.get(report);
  }

  function clear(): void {
    if (element.size > 0) keepOptions();
    Object.assign(element, { k: 'auto', scale: 'none', metric: null });
    element.clear().catch(() => {});
  }

  function showDataset(shown?: Dataset): void {
    const chip = (dataset: Dataset): unknown =>
      html`<button aria-pressed=${dataset === shown} @click=${() => choose(dataset)}>
        ${dataset.name}
      </button>`;
    const blank = html`<button @click=${clear}>Blank map</button>`;
    render([...DATASETS.map(chip), blank], part('datasets'));
    part('about').textContent =
      shown?.about ??
      (element.size > 0 ? 'Your own data.' : 'Open a table, or draw points of your own.');
  }

  function showSnippet(snippet?: Snippet): void {
    part('snippet').textContent = snippet?.html ?? '';
    part('advice').textContent = snippet
      ? ADVICE[snippet.data]
      : element.size > 0
        ? 'Mend what the element reports, and the HTML will show here.'
        : 'There are no examples to put in a page.';
    copy.disabled = !snippet;
    URL.revokeObjectURL(download.href);
    download.hidden = !snippet || snippet.data === 'table';
    if (snippet) {
      Object.assign(download, { href: URL.createObjectURL(snippet.model), download: MODEL_FILE });
    }
  }

  function follow(): void {
    const dataset = datasetOnShow();
    // What it would copy is out of date.
    copy.disabled = true;
    clearTimeout(timer);
    const own = (timer = setTimeout(async () => {
      const shown = await dataset;
      const query = queried && element.query.every(Number.isFinite) ? element.query : undefined;
      // The element shows a failure itself.
      const snippet =
        element.size >= element.options.k
          ? await snippetFor(element, shown, query).catch(() => undefined)
          : undefined;
      if (own === timer) showSnippet(snippet);
    }, PAUSE));
    void Promise.resolve(dataset).then((shown) => own === timer && showDataset(shown));
  }

  function choose({ src, labelColumn, k }: Dataset): void {
    const again = element.src === src;
    if (element.size > 0) keepOptions();
    // The chip of the present `src` may follow a file of the user's, with settings that suit only that.
    const metric = element.metric === 'haversine' ? null : element.metric;
    Object.assign(element, { src, labelColumn, k, scale: 'auto', metric, task: 'auto' });
    if (again) element.reset().catch(() => {});
  }

  element.addEventListener('knn-change', follow);
  element.addEventListener('knn-prediction', () => {
    queried = true;
    follow();
  });
  copiesText(copy, part('snippet'));
  showDataset(DATASETS[0]);
  choose(DATASETS[0]);
}
