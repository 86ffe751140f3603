/** The element's properties that say where its examples come from, and how to read them. */
import type { PropertyDeclarations } from 'lit';
import type { FitTableOptions } from '../dataset/fit-table.js';
import type { DataAttributes } from '../state/data-source.js';
import type { KnnClassifierElement } from './element.js';

export const DATA_PROPERTIES = {
  src: {},
  storageKey: { attribute: 'storage-key' },
  labelColumn: { attribute: 'label-column' },
  features: {},
  keep: {},
  columns: {},
  missing: {},
  matchCase: { attribute: 'match-case' },
  dayFirst: { attribute: 'day-first' },
  header: {},
  sheet: {},
  separator: {},
  encoding: {},
  decimal: {},
} satisfies PropertyDeclarations;

/** What cannot be understood stays as it is, so that the load is refused with an error that quotes it. */
function flag(value: unknown): boolean | undefined {
  const text = typeof value === 'string' ? value.trim().toLowerCase() : undefined;
  return (
    text === '' || text === 'true' ? true : text === 'false' ? false : (value ?? undefined)
  ) as boolean;
}

function list(value: string | readonly string[] | null | undefined): readonly string[] | undefined {
  return typeof value === 'string'
    ? value
        .split(',')
        .map((name) => name.trim())
        .filter(Boolean)
    : (value ?? undefined);
}

function object(value: unknown): FitTableOptions['columns'] {
  try {
    return (
      typeof value === 'string' ? JSON.parse(value || '{}') : (value ?? undefined)
    ) as FitTableOptions['columns'];
  } catch {
    return value as FitTableOptions['columns'];
  }
}

export function dataAttributesOf(
  element: Pick<KnnClassifierElement, keyof typeof DATA_PROPERTIES>,
): DataAttributes {
  const features = list(element.features);
  return {
    src: element.src ? String(element.src) : undefined,
    storageKey: element.storageKey ? String(element.storageKey) : undefined,
    read: {
      encoding: element.encoding ?? undefined,
      decimal: element.decimal ?? undefined,
      separator: element.separator?.replace('\\t', '\t') || undefined,
      header: flag(element.header),
      sheet: element.sheet || undefined,
    },
    fit: {
      label: element.labelColumn || undefined,
      features: features?.length ? features : undefined,
      keep: list(element.keep),
      columns: object(element.columns),
      missing: list(element.missing),
      matchCase: flag(element.matchCase),
      dayFirst: flag(element.dayFirst),
    },
  };
}
