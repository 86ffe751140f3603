/** The sections of a model file that hold the per-row fields. */
import { MAX_PAYLOAD } from '../../base/limits.js';
import { forEachInBlocks, inBlocks } from '../../base/scheduling.js';
import { isRawValue } from '../examples/column-types.js';
import {
  FIELD_NAMES,
  FIELDS,
  isVectorValue,
  storedName,
  type FieldName,
  type Fields,
  type JsonTexts,
} from '../examples/fields.js';
import type { Records } from '../examples/records.js';
import { encodingOf, type Schema } from '../examples/schema.js';
import { arrayIn, damaged, type Container, type SectionArray } from './container.js';
import type { Header } from './header.js';
import { fileError } from './messages.js';

// A field of JSON texts in a model file: a line of JSON for each row, which is empty where it has none.

const NEWLINE = 10;

/** About as many numbers as a line takes the time of. */
const LINE_COST = 512;

export async function writeLines(
  lineAt: (row: number) => string | undefined,
  count: number,
  signal?: AbortSignal,
): Promise<Uint8Array> {
  const parts: Blob[] = [];
  await inBlocks(count, LINE_COST, { signal }, (start, end) => {
    parts.push(
      new Blob([
        Array.from({ length: end - start }, (_, i) => `${lineAt(start + i) ?? ''}\n`).join(''),
      ]),
    );
  });
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

/** `read` gives a line's entry, and throws if it is not valid. */
export async function readLines<Entry>(
  bytes: Uint8Array,
  count: number,
  signal: AbortSignal | undefined,
  read: (line: string) => Entry,
): Promise<Entry[]> {
  const texts: Entry[] = [];
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let at = 0;
  await inBlocks(count, LINE_COST, { signal }, (_, end) => {
    try {
      while (texts.length < end) {
        const stop = bytes.indexOf(NEWLINE, at);
        if (stop < 0) throw new RangeError();
        texts.push(read(decoder.decode(bytes.subarray(at, stop))));
        at = stop + 1;
      }
    } catch {
      throw fileError('damagedModel', { damage: 'fields' });
    }
  });
  return texts;
}

const LASTING_FIELDS = FIELD_NAMES.filter((name) => !FIELDS[name].transient);

const rawColumns = (schema?: Schema): number => (schema ? encodingOf(schema).raw.length : 0);

/** End to end, with NaN for a row that has none yet. */
async function writeVectors(
  { schema, cells, fields }: Records,
  signal?: AbortSignal,
): Promise<Float32Array> {
  const { length } = schema!.embedder!;
  const width = rawColumns(schema) * length;
  const data = new Float32Array(cells.count * width);
  await forEachInBlocks(cells.count, width, { signal }, (row) => {
    const own = fields.vectors![row];
    if (!own) data.fill(NaN, row * width, (row + 1) * width);
    own?.forEach((vector, column) => data.set(vector, row * width + column * length));
  });
  return data;
}

async function readVectors(
  { header: { count, schema }, arrays }: Container<Header>,
  signal?: AbortSignal,
): Promise<Fields['vectors']> {
  const [columns, length] = [rawColumns(schema), schema?.embedder?.length ?? 0];
  if (columns * length === 0) throw damaged('fields');
  const data = arrayIn(arrays, 'vectors', [Float32Array], count * columns * length);
  const vectors: Fields['vectors'] = [];
  await inBlocks(count, 8 * columns * length, { signal }, (start, end) => {
    for (let row = start; row < end; row++) {
      const own = Array.from({ length: columns }, (_, column) => {
        const at = (row * columns + column) * length;
        return data.slice(at, at + length);
      });
      const lacking = own[0].every(Number.isNaN);
      if (!lacking && !own.every((vector) => vector.every(isVectorValue))) throw damaged('fields');
      vectors.push(lacking ? undefined : own);
    }
  });
  return vectors;
}

export async function fieldSections(
  records: Records,
  signal?: AbortSignal,
): Promise<Record<string, SectionArray>> {
  const {
    fields,
    cells: { count },
  } = records;
  const sections: Record<string, SectionArray> = {};
  for (const name of LASTING_FIELDS.filter((each) => fields[each])) {
    const entries = fields[name] as Uint32Array | JsonTexts;
    if (name === 'vectors') sections[name] = await writeVectors(records, signal);
    else if (!Array.isArray(entries)) sections[name] = entries.subarray(0, count);
    else {
      const lineAt = (row: number): string | undefined =>
        name === 'raw' ? JSON.stringify(entries[row]) : entries[row];
      sections[storedName(name)] = await writeLines(lineAt, count, signal);
    }
  }
  return sections;
}

async function readField(
  file: Container<Header>,
  name: FieldName,
  signal?: AbortSignal,
): Promise<unknown> {
  const {
    header: { count, schema },
    arrays,
  } = file;
  const { type, isValid = () => true } = FIELDS[name];
  if (name === 'vectors') return readVectors(file, signal);
  if (type) {
    const array = arrayIn(arrays, name, [type], count).slice();
    if (FIELDS[name].isValid && !array.every((entry) => isValid(entry as never))) {
      throw damaged('fields');
    }
    return array;
  }

  const areValues = (entry: unknown): boolean =>
    Array.isArray(entry) && entry.length === rawColumns(schema) && entry.every(isRawValue);
  return readLines(arrayIn(arrays, storedName(name), [Uint8Array]), count, signal, (line) => {
    const entry: unknown = line && JSON.parse(line);
    const valid =
      name === 'raw'
        ? areValues(entry)
        : !line || (line.length <= MAX_PAYLOAD && isValid(entry as never));
    if (!valid) throw new RangeError();
    return name === 'raw' ? entry : line || undefined;
  });
}

export async function readFields(file: Container<Header>, signal?: AbortSignal): Promise<Fields> {
  const { count, labels, nextId, schema } = file.header;
  const needed = ['id', 'label', count > 0 && rawColumns(schema) > 0 && 'raw'];
  const entries: Record<string, unknown> = {};
  for (const name of LASTING_FIELDS.filter(
    (each) => file.arrays[storedName(each)] || needed.includes(each),
  )) {
    entries[name] = await readField(file, name, signal);
  }
  const fields = entries as unknown as Required<Fields>;
  if (fields.raw && rawColumns(schema) === 0) throw damaged('fields');
  await forEachInBlocks(count, 2, { signal }, (row) => {
    if (fields.id[row] >= (row + 1 < count ? fields.id[row + 1] : nextId)) throw damaged('ids');
    if (fields.label[row] >= labels.length) throw damaged('labels');
  });
  return fields;
}
