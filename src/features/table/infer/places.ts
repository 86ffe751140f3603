/** Columns of latitudes and longitudes: their names, and their cells with compass letters, minutes and seconds. */
import type { Cell } from '../cells.js';
import { nameWords, type Table } from '../table.js';

const LATITUDE = /(^| )(lat|latitude|latitud|breitengrad|纬度)( |$)/;
const LONGITUDE = /(^| )(lon|long|lng|longitude|longitud|längengrad|经度)( |$)/;

const PART = '(\\d+(?:[.,]\\d+)?)';
const ANGLE = new RegExp(
  `^([NSEW])? ?([-−+])?${PART} ?(?:[°º] ?(?:${PART} ?['′’] ?(?:${PART} ?(?:["″”]|'')?)?)?)? ?([NSEW])?$`,
  'i',
);

/** The positions of the latitude and the longitude among these names, if there is one of each. */
export function placeColumns(names: readonly string[]): [lat: number, lon: number] | undefined {
  const words = names.map(nameWords);
  const [lat, lon] = [LATITUDE, LONGITUDE].map((pattern) =>
    words.flatMap((name, i) => (pattern.test(name) ? i : [])),
  );
  return lat.length === 1 && lon.length === 1 && lat[0] !== lon[0] ? [lat[0], lon[0]] : undefined;
}

/** South and west are negative. Any cell that is not such an angle stays as it is. */
function inDegrees(cell: Cell): Cell {
  const parts = typeof cell === 'string' && /[°ºNSEW]/i.test(cell) && ANGLE.exec(cell.trim());
  if (!parts) return cell;
  const [, before = '', sign = '+', ...rest] = parts;
  const [degrees, minutes, seconds] = rest
    .slice(0, 3)
    .map((part = '0') => Number(part.replace(',', '.')));
  const size = degrees + minutes / 60 + seconds / 3600;
  return sign !== '+' || /[SW]/i.test(before + (rest[3] ?? '')) ? -size : size;
}

/** The table with signed degrees in those of these columns that are named as coordinates. */
export function withDegrees(
  table: Table,
  columns: readonly (readonly [name: string, index: number])[],
): Table {
  const angles = columns.filter(([name]) => {
    const words = nameWords(name);
    return LATITUDE.test(words) || LONGITUDE.test(words);
  });
  return table.mapped(new Map(angles.map(([, index]) => [index, inDegrees])));
}
