/**
 * A workbook of one plain sheet. It is written here, row by row, because the libraries for this build
 * all of it in one step, with no progress, and pack it in workers that a page's policy may forbid.
 */
import { strToU8, Zip, ZipDeflate } from 'fflate';
import { knnError } from '../../core/error.js';
import type { CallOptions } from '../../core/call.js';
import { inBlocks } from '../../core/scheduling.js';
import type { Cell } from '../cells.js';
import type { Worksheet } from './worksheet.js';

const LIMITS = { rows: 1_048_576, columns: 16_384, characters: 32_767 };

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const MEDIA = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
const PROLOGUE = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

const relation = (type: string, target: string): string =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships"><Relationship Id="rId1" Type="${RELATIONS}/${type}" Target="${target}"/></Relationships>`;

const FIXED_PARTS = {
  '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Override PartName="/xl/workbook.xml" ContentType="${MEDIA}.sheet.main+xml"/><Override PartName="/xl/worksheets/sheet1.xml" ContentType="${MEDIA}.worksheet+xml"/></Types>`,
  '_rels/.rels': relation('officeDocument', 'xl/workbook.xml'),
  'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><sheets><sheet name="Predictions" sheetId="1" r:id="rId1"/></sheets></workbook>`,
  'xl/_rels/workbook.xml.rels': relation('worksheet', 'worksheets/sheet1.xml'),
};

/** XML has no control characters, so the format writes them as `_x0001_`, and such text as `_x005F_x0001_`. */
function escaped(text: string): string {
  const coded = (character: string): string =>
    `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;
  return text
    .replace(/_(?=x[\da-f]{4}_)|(?![\t\n\r\x7f-\x9f])\p{Cc}|[\ufffe\uffff]/giu, coded)
    .replace(/[&<>\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function columnName(column: number): string {
  return (
    (column < 26 ? '' : columnName(Math.floor(column / 26) - 1)) +
    String.fromCharCode(65 + (column % 26))
  );
}

/** Text is a number only if the spreadsheet will show it as it was typed: `007` and `1.50` stay text. */
function cellXml(cell: Cell, address: string): string {
  const text = String(cell);
  if (text === '' || Number.isNaN(cell)) return '';
  if (text.length > LIMITS.characters) throw knnError('sheetTooLarge', LIMITS);
  const numeric =
    Number.isFinite(Number(cell)) &&
    (typeof cell === 'number' || (text.length <= 11 && String(Number(text)) === text));
  return numeric
    ? `<c r="${address}"><v>${text}</v></c>`
    : `<c r="${address}" t="inlineStr"><is><t xml:space="preserve">${escaped(text)}</t></is></c>`;
}

export async function writeXlsx(
  { count, width, row }: Worksheet,
  call: CallOptions,
): Promise<Blob> {
  if (count > LIMITS.rows || width > LIMITS.columns) throw knnError('sheetTooLarge', LIMITS);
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
  const letters = Array.from({ length: width }, (_, column) => columnName(column));
  sheet.push(strToU8(`${PROLOGUE}<worksheet xmlns="${MAIN}"><sheetData>`));
  await inBlocks(count, 32 * width, call, (start, end) => {
    let xml = '';
    for (let i = start + 1; i <= end; i++) {
      xml += `<row r="${i}">${row(i - 1)
        .map((cell, column) => cellXml(cell, letters[column] + i))
        .join('')}</row>`;
    }
    sheet.push(strToU8(xml));
  });
  sheet.push(strToU8('</sheetData></worksheet>'), true);
  zip.end();
  return new Blob(chunks, { type: `${MEDIA}.sheet` });
}
