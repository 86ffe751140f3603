import { strToU8, zipSync } from 'fflate';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;

/** A bare .xlsx file. Each sheet is an object of values by address, so that it can be as sparse as a real one. */
export function workbook(sheets, { active = 0, columns = '' } = {}) {
  const names = Object.keys(sheets);
  const relations = (list) =>
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${list.map(([type, target], i) => `<Relationship Id="rId${i}" Type="${RELATIONS}/${type}" Target="${target}"/>`).join('')}</Relationships>`;
  const cell = ([address, value]) =>
    `<row r="${address.replace(/\D+/, '')}"><c r="${address}"${typeof value === 'number' ? `><v>${value}</v>` : ` t="inlineStr"><is><t>${value}</t></is>`}</c></row>`;
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"/>`,
    '_rels/.rels': relations([['officeDocument', 'xl/workbook.xml']]),
    'xl/_rels/workbook.xml.rels': relations(
      names.map((_, i) => ['worksheet', `worksheets/sheet${i}.xml`]),
    ),
    'xl/workbook.xml': `<workbook xmlns:r="${RELATIONS}"><bookViews><workbookView activeTab="${active}"/></bookViews><sheets>${names.map((name, i) => `<sheet name="${name}" sheetId="${i + 1}" r:id="rId${i}"/>`).join('')}</sheets></workbook>`,
  };
  names.forEach((name, i) => {
    parts[`xl/worksheets/sheet${i}.xml`] =
      `<worksheet>${columns}<sheetData>${Object.entries(sheets[name]).map(cell).join('')}</sheetData></worksheet>`;
  });
  return zipSync(
    Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])),
  );
}

/** Rows as cells by address, from a column letter and a row number on. */
export function placed(rows, left = 'A', top = 1) {
  return Object.fromEntries(
    rows.flatMap((row, i) =>
      row.flatMap((value, j) =>
        value === '' ? [] : [[String.fromCharCode(left.charCodeAt(0) + j) + (top + i), value]],
      ),
    ),
  );
}
