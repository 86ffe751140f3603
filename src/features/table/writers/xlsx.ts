/**
 * A workbook of one plain sheet. It is written here, row by row, because the libraries for this build
 * all of it in one step, with no progress, and pack it in workers that a page's policy may forbid.
 */
import { strToU8, Zip, ZipDeflate } from 'fflate';
import type { CallOptions } from '../../../base/call.js';
import { forEachInBlocks, inBlocks } from '../../../base/scheduling.js';
import { columnLetters } from '../address.js';
import { formatError } from '../readers/messages.js';
import { shownCell, type Worksheet, type WrittenCell } from './worksheet.js';

const LIMITS = { rows: 1_048_576, columns: 16_384, characters: 32_767 };

/** A date or a formatted number that is wider than its column shows as ###, so the first rows set the widths. */
const WIDTHS = { rows: 200, least: 10, most: 40, margin: 2 };

/** Lower ids are those of the built-in formats. */
const FIRST_FORMAT_ID = 164;

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const MEDIA = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
const PROLOGUE = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

function relations(targets: Record<string, string>): string {
  const each = Object.entries(targets).map(
    ([type, target], i) =>
      `<Relationship Id="rId${i + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${each.join('')}</Relationships>`;
}

const FIXED_PARTS = {
  '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Override PartName="/xl/workbook.xml" ContentType="${MEDIA}.sheet.main+xml"/><Override PartName="/xl/worksheets/sheet1.xml" ContentType="${MEDIA}.worksheet+xml"/><Override PartName="/xl/styles.xml" ContentType="${MEDIA}.styles+xml"/></Types>`,
  '_rels/.rels': relations({ officeDocument: 'xl/workbook.xml' }),
  'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><sheets><sheet name="Predictions" sheetId="1" r:id="rId1"/></sheets></workbook>`,
  'xl/_rels/workbook.xml.rels': relations({
    worksheet: 'worksheets/sheet1.xml',
    styles: 'styles.xml',
  }),
};

/** XML has no control characters, so the format writes them as `_x0001_`, and such text as `_x005F_x0001_`. */
function escaped(text: string): string {
  const coded = (character: string): string =>
    `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;
  return text
    .replace(/_(?=x[\da-f]{4}_)|(?![\t\n\r\x7f-\x9f])\p{Cc}|[\ufffe\uffff]/giu, coded)
    .replace(/[&<>"\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** `styles` has each number format's style, and takes in a new one. Style 0 is General. */
function cellXml(cell: WrittenCell, address: string, styles: Map<string, number>): string {
  const { value, format, error } = typeof cell === 'object' ? cell : { value: cell };
  const text = String(value);
  if (text === '' || Number.isNaN(value)) return '';
  if (text.length > LIMITS.characters) throw formatError('sheetTooLarge', LIMITS);
  if (format && !styles.has(format)) styles.set(format, styles.size + 1);
  const start = `<c r="${address}"${format ? ` s="${styles.get(format)}"` : ''}`;
  if (error) return `${start} t="e"><v>${escaped(text)}</v></c>`;
  if (typeof value === 'boolean') return `${start} t="b"><v>${Number(value)}</v></c>`;
  return Number.isFinite(value)
    ? `${start}><v>${text}</v></c>`
    : `${start} t="inlineStr"><is><t xml:space="preserve">${escaped(text)}</t></is></c>`;
}

function stylesXml(formats: string[]): string {
  const list = (name: string, items: string[]): string =>
    items.length > 0 ? `<${name} count="${items.length}">${items.join('')}</${name}>` : '';
  const style = (id: number, more = ''): string =>
    `<xf numFmtId="${id}" fontId="0" fillId="0" borderId="0"${more}/>`;
  const parts = [
    list(
      'numFmts',
      formats.map(
        (code, i) => `<numFmt numFmtId="${FIRST_FORMAT_ID + i}" formatCode="${escaped(code)}"/>`,
      ),
    ),
    list('fonts', ['<font><sz val="11"/><name val="Calibri"/></font>']),
    list(
      'fills',
      ['none', 'gray125'].map((type) => `<fill><patternFill patternType="${type}"/></fill>`),
    ),
    list('borders', ['<border/>']),
    list('cellStyleXfs', [style(0)]),
    list('cellXfs', [
      style(0, ' xfId="0"'),
      ...formats.map((_, i) => style(FIRST_FORMAT_ID + i, ' xfId="0" applyNumberFormat="1"')),
    ]),
    list('cellStyles', ['<cellStyle name="Normal" xfId="0" builtinId="0"/>']),
  ];
  return `<styleSheet xmlns="${MAIN}">${parts.join('')}</styleSheet>`;
}

async function columnsXml({ count, width, row }: Worksheet, signal?: AbortSignal): Promise<string> {
  const widths = new Array<number>(width).fill(WIDTHS.least);
  await forEachInBlocks(Math.min(count, WIDTHS.rows), 32 * width, { signal }, (i) => {
    row(i).forEach((cell, column) => {
      const needed = String(shownCell(cell)).length + WIDTHS.margin;
      widths[column] = Math.min(WIDTHS.most, Math.max(widths[column], needed));
    });
  });
  const each = widths.map(
    (size, i) => `<col min="${i + 1}" max="${i + 1}" width="${size}" customWidth="1"/>`,
  );
  return `<cols>${each.join('')}</cols>`;
}

export async function writeXlsx(worksheet: Worksheet, call: CallOptions): Promise<Blob> {
  const { count, width, row } = worksheet;
  if (count > LIMITS.rows || width > LIMITS.columns) throw formatError('sheetTooLarge', LIMITS);
  const chunks: BlobPart[] = [];
  const zip = new Zip((_, chunk) => chunks.push(chunk as Uint8Array<ArrayBuffer>));
  const open = (name: string): ZipDeflate => {
    const part = new ZipDeflate(name, { level: 1 });
    zip.add(part);
    return part;
  };
  for (const [name, xml] of Object.entries(FIXED_PARTS)) {
    open(name).push(strToU8(PROLOGUE + xml), true);
  }
  const sheet = open('xl/worksheets/sheet1.xml');
  const letters = Array.from({ length: width }, (_, column) => columnLetters(column));
  const styles = new Map<string, number>();
  const columns = await columnsXml(worksheet, call.signal);
  sheet.push(strToU8(`${PROLOGUE}<worksheet xmlns="${MAIN}">${columns}<sheetData>`));
  await inBlocks(count, 32 * width, call, (start, end) => {
    let xml = '';
    for (let i = start + 1; i <= end; i++) {
      xml += `<row r="${i}">${row(i - 1)
        .map((cell, column) => cellXml(cell, letters[column] + i, styles))
        .join('')}</row>`;
    }
    sheet.push(strToU8(xml));
  });
  sheet.push(strToU8('</sheetData></worksheet>'), true);
  open('xl/styles.xml').push(strToU8(PROLOGUE + stylesXml([...styles.keys()])), true);
  zip.end();
  return new Blob(chunks, { type: `${MEDIA}.sheet` });
}
