import { readTable } from '../api/api-session.js';
import type { CallOptions } from '../base/call.js';
import type { ReadTableOptions } from '../features/table/read.js';
import type { Table } from '../features/table/table.js';
import { readHtmlTable, type HtmlTable } from '../html-table.js';
import { nearestLanguage } from './language.js';

export async function readChildTable(
  host: HTMLElement,
  options: ReadTableOptions,
  call: CallOptions,
): Promise<Table | undefined> {
  const element = host.querySelector('table');
  if (!element) return undefined;
  // A child that has no slot gets no styles, so it would not show what the page's stylesheets hide.
  const slot = host.shadowRoot?.appendChild(
    Object.assign(document.createElement('slot'), { hidden: true }),
  );
  let read: HtmlTable;
  try {
    read = readHtmlTable(element);
  } finally {
    slot?.remove();
  }
  const { header, rows } = read;
  if (rows.length === 0) return undefined;
  const given = {
    ...options,
    header: options.header ?? (header && true),
    locale: nearestLanguage(element),
  };
  return readTable(header ? [header, ...rows] : rows, given, call);
}
