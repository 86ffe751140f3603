import { html, render } from 'lit';
import iris from '../../data/iris.csv?url&no-inline';
import penguins from '../../data/penguins.csv?url&no-inline';
import textbook from '../../data/textbook.csv?url&no-inline';
import wine from '../../data/wine.csv?url&no-inline';
import { KnnClassifier, type KnnClassifierElement, type KnnOptions } from '../index.js';
import { copiesText } from './copy.js';

const DATASETS = [
  {
    name: 'Penguins',
    file: 'penguins.csv',
    src: penguins,
    labelColumn: 'species',
    k: 'auto',
    scale: 'auto',
    about:
      '344 penguins of three species, with text columns and missing values. Drag across the map, make body_mass_g the label for a regression, or open a table of your own.',
  },
  {
    name: 'Textbook',
    file: 'textbook.csv',
    src: textbook,
    labelColumn: 'label',
    k: 3,
    scale: 'auto',
    about:
      'The six points from chapter 3 of Li Hang’s Statistical Learning Methods. Change the metric to see its ball.',
  },
  {
    name: 'Iris',
    file: 'iris.csv',
    src: iris,
    labelColumn: 'species',
    k: 'auto',
    scale: 'auto',
    about: '150 flowers of three species, measured in centimetres.',
  },
  {
    name: 'Wine',
    file: 'wine.csv',
    src: wine,
    labelColumn: 'cultivar',
    k: 'auto',
    scale: 'auto',
    about:
      '178 wines with 13 measurements in very different units. Evaluate it with and without scaling.',
  },
] as const;

/** JSON is easier to read between single quotes. */
function quoted(value: unknown): string {
  const text = String(value).replaceAll('&', '&amp;');
  return text.includes('"') ? `'${text.replaceAll("'", '&#39;')}'` : `"${text}"`;
}

/** Only what differs from the defaults. */
function snippet(element: KnnClassifierElement, file: string): string {
  const { report, k, scale } = element;
  const options = { ...element.options, k, scale };
  const defaults = { ...new KnnClassifier().options, k: 'auto', scale: 'auto' };
  const changed = (['k', 'metric', 'p', 'weights', 'scale', 'backend'] as const).filter(
    (name) => options[name] !== defaults[name],
  );
  const given = report?.details.options ?? {};
  const attributes = Object.entries({
    src: report ? file : 'model.knn',
    'label-column': report?.label,
    features: given.features?.join(),
    columns:
      Object.keys(given.columns ?? {}).length > 0 ? JSON.stringify(given.columns) : undefined,
    missing: given.missing?.join(),
    'match-case': given.matchCase || undefined,
    'day-first': given.dayFirst,
    header: given.header,
    sheet: given.sheet,
    separator: given.separator?.replace('\t', '\\t'),
    encoding: given.encoding,
    decimal: given.decimal,
    'class-weights': options.classWeights === 'balanced' ? 'balanced' : undefined,
    task: element.task === 'auto' ? undefined : element.task,
    ...Object.fromEntries(changed.map((name) => [name, options[name]])),
  });
  const written = attributes.flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${quoted(value)}`,
  );
  return `<script type="module" src="dist/knn-classifier.js"></script>\n<knn-classifier ${written.join(' ')} controls></knn-classifier>`;
}

type Dataset = (typeof DATASETS)[number];

function columnsOf({ report }: KnnClassifierElement): string | undefined {
  return (
    report &&
    [report.label, ...report.features, ...report.ignored.map(({ column }) => column)].sort().join()
  );
}

/**
 * A chip sets options along with its data, and the element's undo takes back only the data. So this
 * brings back the options too. It gives the function to call before a chip sets them.
 */
function keepOptionsForUndo(element: KnnClassifierElement): () => void {
  const left = new Map<unknown, KnnOptions>();
  const modelOnShow = (): unknown => element.report ?? [element.size, element.dimensions].join();
  let shown = modelOnShow();
  const keep = (): void => void left.set(shown, { k: element.k, scale: element.scale });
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
  const code = document.getElementById('snippet')!;
  const copy = document.getElementById('copy')!;
  element.task = 'auto';
  const keepOptions = keepOptionsForUndo(element);
  /** The data sets that have been loaded, by their columns. */
  const loaded = new Map<string | undefined, Dataset>();

  function show(): void {
    const shown = loaded.size > 0 ? loaded.get(columnsOf(element)) : DATASETS[0];
    const chip = (dataset: Dataset): unknown =>
      html`<button aria-pressed=${dataset === shown} @click=${() => choose(dataset)}>
        ${dataset.name}
      </button>`;
    render(DATASETS.map(chip), document.getElementById('datasets')!);
    document.getElementById('about')!.textContent =
      shown?.about ?? (element.size > 0 ? 'Your own data.' : '');
    code.textContent = snippet(element, shown?.file ?? 'your-table.csv');
    copy.textContent = 'Copy the HTML';
  }

  function choose({ src, labelColumn, k, scale }: Dataset): void {
    const again = element.src === src;
    if (element.size > 0) keepOptions();
    Object.assign(element, { src, labelColumn, k, scale });
    // The element shows a failure itself.
    if (again) element.reset().catch(() => {});
    show();
  }

  element.addEventListener('knn-ready', () => {
    loaded.set(
      columnsOf(element),
      DATASETS.find(({ src }) => src === element.src)!,
    );
    show();
  });
  element.addEventListener('knn-change', show);
  copiesText(copy, code);
  choose(DATASETS[0]);
}
