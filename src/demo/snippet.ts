/** The HTML that gives, in another page, what the playground's element gives now. */
import { KnnClassifier, type KnnClassifierElement } from '../index.js';
import type { Dataset } from './datasets.js';

/** A larger model is a file beside the page, and no part of the HTML. */
const MAX_INLINE_BYTES = 200_000;

export const MODEL_FILE = 'model.knn';

type Attributes = Record<string, unknown>;

export interface Snippet {
  html: string;
  /** Where the examples are: in the package's folder, in the HTML, or in a file to download. */
  data: 'table' | 'inline' | 'file';
  model: Blob;
}

/** JSON is easier to read between single quotes. */
function quoted(value: unknown): string {
  const text = String(value).replaceAll('&', '&amp;');
  return text.includes('"') ? `'${text.replaceAll("'", '&#39;')}'` : `"${text}"`;
}

function json(byColumn: object = {}): string | undefined {
  return Object.keys(byColumn).length > 0 ? JSON.stringify(byColumn) : undefined;
}

function readingOf({ report, task }: KnnClassifierElement): Attributes {
  const given = report?.details.options ?? {};
  return {
    'label-column': report?.label,
    features: given.features?.join(),
    groups: given.groups,
    time: given.time,
    columns: json(given.columns),
    missing: given.missing?.join(),
    'missing-in': json(given.missingIn),
    'match-case': given.matchCase || undefined,
    'day-first': given.dayFirst,
    header: given.header,
    range: given.range,
    quotes: given.quotes,
    separator: given.separator?.replace('\t', '\\t'),
    encoding: given.encoding,
    decimal: given.decimal,
    task: task === 'auto' ? undefined : task,
  };
}

/** Only those that differ from the defaults. */
function optionsOf({ options, k, scale }: KnnClassifierElement): Attributes {
  const weights = k === 'auto' ? 'auto' : 'uniform';
  const defaults = { ...new KnnClassifier().options, k: 'auto', scale: 'auto', weights };
  const own = { ...options, k, scale, p: options.metric === 'minkowski' ? options.p : defaults.p };
  const changed = (['k', 'metric', 'p', 'weights', 'scale', 'backend'] as const).filter(
    (name) => own[name] !== defaults[name],
  );
  return {
    ...Object.fromEntries(changed.map((name) => [name, own[name]])),
    'class-weights': options.classWeights === 'balanced' ? 'balanced' : undefined,
  };
}

async function examplesOf(element: KnnClassifierElement): Promise<unknown[]> {
  const { labels, data, texts } = await element.examples();
  return [labels, [...data], texts];
}

/** Whether an element with these attributes is the same as `element` in what `read` takes. */
async function alike(
  element: KnnClassifierElement,
  attributes: Attributes,
  read: (each: KnnClassifierElement) => Promise<unknown>,
): Promise<boolean> {
  const trial = document.createElement('knn-classifier');
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) trial.setAttribute(name, String(value));
  }
  try {
    await trial.ready;
    return (
      trial.size === element.size &&
      JSON.stringify(await read(trial)) === JSON.stringify(await read(element))
    );
  } catch {
    return false;
  } finally {
    trial.dispose();
  }
}

/** Whether the element has just the examples of a data set. The user's own file may have the same columns. */
export function holds(element: KnnClassifierElement, { src }: Dataset): Promise<boolean> {
  return alike(element, { src, ...readingOf(element), k: 1, scale: 'none' }, examplesOf);
}

function dataUrl(blob: Blob): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  return new Promise((resolve) => (reader.onload = () => resolve(reader.result as string)));
}

/** A row as JavaScript. With `<` escaped, no text can end the script that it stands in. */
function literalOf(query: KnnClassifierElement['query']): string {
  const { texts, length: dimensions } = query;
  if (!texts) return `[${query.join(', ')}]`;
  const row = dimensions === 1 ? texts[0][0] : { data: query, dimensions, texts };
  return JSON.stringify(row).replaceAll('<', '\\u003c');
}

/** `query` is the row to classify, unless the element's first one will do. */
export async function snippetFor(
  element: KnnClassifierElement,
  dataset?: Dataset,
  query?: KnnClassifierElement['query'],
): Promise<Snippet> {
  const model = new Blob([await element.save()]);
  const settings = { ...readingOf(element), ...optionsOf(element) };
  // Edits, and what was chosen under earlier options, are only in the model.
  const fromTable =
    dataset &&
    (await alike(element, { src: dataset.src, ...settings }, async (each) => [
      await examplesOf(each),
      await each.describe(),
      each.options.k,
    ]));
  const data = fromTable ? 'table' : model.size <= MAX_INLINE_BYTES ? 'inline' : 'file';
  const attributes = fromTable
    ? { src: `dist/data/${dataset.file}`, ...settings }
    : { src: data === 'file' ? MODEL_FILE : await dataUrl(model) };
  const written = Object.entries(attributes).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${quoted(value)}`,
  );
  const lines = [
    '<script type="module" src="dist/knn-classifier.js"></script>',
    ...(query
      ? [
          `<script type="module">document.getElementById('knn').classify(${literalOf(query)});</script>`,
        ]
      : []),
    `<knn-classifier ${query ? 'id="knn" ' : ''}controls ${written.join(' ')}></knn-classifier>`,
  ];
  return { html: lines.join('\n'), data, model };
}
