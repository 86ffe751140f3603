import { html, render } from 'lit';
import iris from '../../data/iris.csv?url&no-inline';
import penguins from '../../data/penguins.csv?url&no-inline';
import textbook from '../../data/textbook.csv?url&no-inline';
import wine from '../../data/wine.csv?url&no-inline';
import { KnnClassifier, type KnnClassifierElement } from '../index.js';

const DATASETS = [
  {
    name: 'Penguins',
    file: 'penguins.csv',
    src: penguins,
    labelColumn: 'species',
    k: 5,
    scale: 'standard',
    about:
      '344 penguins of three species, with text columns and missing values. Drag across the map, or open a table of your own.',
  },
  {
    name: 'Textbook',
    file: 'textbook.csv',
    src: textbook,
    labelColumn: 'label',
    k: 3,
    scale: 'none',
    about:
      'The six points from chapter 3 of Li Hang’s Statistical Learning Methods. Change the metric to see its ball.',
  },
  {
    name: 'Iris',
    file: 'iris.csv',
    src: iris,
    labelColumn: 'species',
    k: 5,
    scale: 'none',
    about: '150 flowers of three species, measured in centimetres.',
  },
  {
    name: 'Wine',
    file: 'wine.csv',
    src: wine,
    labelColumn: 'cultivar',
    k: 5,
    scale: 'standard',
    about:
      '178 wines with 13 measurements in very different units. Evaluate it with and without scaling.',
  },
] as const;

function escaped(value: unknown): string {
  return String(value).replaceAll('&', '&amp;').replaceAll('"', '&quot;');
}

/** Only what differs from the defaults. */
function snippet({ options, report }: KnnClassifierElement, file: string): string {
  const defaults = new KnnClassifier().options;
  const changed = (['k', 'metric', 'p', 'weights', 'scale', 'backend'] as const).filter(
    (name) => options[name] !== defaults[name],
  );
  const attributes = Object.entries({
    src: report ? file : 'model.knn',
    'label-column': report?.label,
    features: report?.details.ignored.some(({ code }) => code === 'unlisted')
      ? report.features.join()
      : undefined,
    ...Object.fromEntries(changed.map((name) => [name, options[name]])),
  });
  const written = attributes.flatMap(([name, value]) =>
    value === undefined ? [] : `${name}="${escaped(value)}"`,
  );
  return `<script type="module" src="dist/knn-classifier.js"></script>\n<knn-classifier ${written.join(' ')} controls></knn-classifier>`;
}

export function startPlayground(): void {
  const element = document.querySelector('knn-classifier')!;
  const code = document.getElementById('snippet')!;
  const copy = document.getElementById('copy')!;
  let chosen: (typeof DATASETS)[number] = DATASETS[0];
  let columns: string | undefined;

  const columnsOnShow = ({ report }: KnnClassifierElement): string | undefined =>
    report &&
    [report.label, ...report.features, ...report.ignored.map(({ column }) => column)].sort().join();

  function show(): void {
    const own = columns !== undefined && columns !== columnsOnShow(element);
    const chip = (dataset: typeof chosen): unknown =>
      html`<button aria-pressed=${!own && dataset === chosen} @click=${() => choose(dataset)}>
        ${dataset.name}
      </button>`;
    render(DATASETS.map(chip), document.getElementById('datasets')!);
    document.getElementById('about')!.textContent = own ? 'Your own data.' : chosen.about;
    code.textContent = snippet(element, own ? 'your-table.csv' : chosen.file);
    copy.textContent = 'Copy the HTML';
  }

  function choose(dataset: typeof chosen): void {
    const { src, labelColumn, k, scale } = (chosen = dataset);
    columns = undefined;
    // Clearing src first makes the same data set load again after the user has changed it.
    element.src = null;
    Object.assign(element, { src, labelColumn, k, scale });
    show();
  }

  element.addEventListener('knn-ready', () => {
    columns = columnsOnShow(element);
    show();
  });
  element.addEventListener('knn-change', show);
  copy.addEventListener('click', () => {
    getSelection()?.selectAllChildren(code);
    void navigator.clipboard?.writeText(code.textContent).then(() => (copy.textContent = 'Copied'));
  });
  choose(chosen);
}
