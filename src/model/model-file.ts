/** The saved model. docs/model-format.md describes the layout. */
import CRC32 from 'crc-32';
import { knnError } from '../errors/error.js';
import { checkFileSize, MAX_MODEL_BYTES } from '../errors/limits.js';
import type { Damage } from '../errors/messages.js';
import {
  encodedWidth,
  isFeatureEncoder,
  type FeatureEncoder,
} from '../preprocess/feature-encoder.js';
import { NUMBER_TYPES, typeOf } from '../search/data/matrix.js';
import { isLabel } from '../table/label.js';
import { MAGIC } from '../table/readers/model-signature.js';
import type { CallOptions } from '../tasks/call.js';
import { inBlocks } from '../tasks/scheduling.js';
import type { ExampleSet } from './examples.js';

const VERSION = 1;

/** The magic number, the version, the file's length and the header's length. */
const PREAMBLE_BYTES = 16;
const CHECKSUM_BYTES = 4;
const TYPE_NAMES = ['uint8', 'int16', 'float32', 'float64'];

export interface SavedModel extends ExampleSet {
  nextId: number;
  options: Record<string, unknown>;
  encoder?: FeatureEncoder;
}

interface Header extends Pick<SavedModel, 'labels' | 'nextId' | 'options'> {
  encoding?: FeatureEncoder;
  count: number;
  dimensions: number;
  type: string;
}

/** Where each section starts. The rows are aligned to 8 bytes. */
function layout(
  headerBytes: number,
  { count, dimensions, type }: Header,
): Record<'ids' | 'groups' | 'rows' | 'checksum', number> {
  const ids = Math.ceil((PREAMBLE_BYTES + headerBytes) / 8) * 8;
  const rows = ids + 8 * count;
  return {
    ids,
    groups: ids + 4 * count,
    rows,
    checksum: rows + count * dimensions * NUMBER_TYPES[TYPE_NAMES.indexOf(type)].BYTES_PER_ELEMENT,
  };
}

async function checksum(bytes: Uint8Array, call: CallOptions): Promise<number> {
  let crc = 0;
  await inBlocks(
    bytes.length - CHECKSUM_BYTES,
    1,
    call,
    (start, end) => (crc = CRC32.buf(bytes.subarray(start, end), crc)),
  );
  return crc;
}

export async function writeModelFile(
  model: SavedModel,
  call: CallOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  const { data, count, dimensions } = model.rows;
  // JSON has no infinity, which `p` and `maxDistance` may be.
  const options = Object.fromEntries(
    Object.entries(model.options).map(([name, value]) => [
      name,
      value === Infinity ? 'Infinity' : value,
    ]),
  );
  const header: Header = {
    count,
    dimensions,
    type: TYPE_NAMES[typeOf(data)],
    nextId: model.nextId,
    labels: model.labels,
    options,
    encoding: model.encoder,
  };
  const text = new TextEncoder().encode(JSON.stringify(header));
  const at = layout(text.length, header);
  checkFileSize(at.checksum + CHECKSUM_BYTES, MAX_MODEL_BYTES);
  const bytes = new Uint8Array(at.checksum + CHECKSUM_BYTES);
  bytes.set(MAGIC);
  new Uint32Array(bytes.buffer, MAGIC.length, 3).set([VERSION, bytes.length, text.length]);
  bytes.set(text, PREAMBLE_BYTES);
  new Uint32Array(bytes.buffer, at.ids, count).set(model.ids.subarray(0, count));
  new Uint32Array(bytes.buffer, at.groups, count).set(model.groups.subarray(0, count));
  const rows = new Uint8Array(data.buffer, data.byteOffset, at.checksum - at.rows);
  await inBlocks(rows.length, 1, { signal: call.signal }, (start, end) =>
    bytes.set(rows.subarray(start, end), at.rows + start),
  );
  new DataView(bytes.buffer).setInt32(at.checksum, await checksum(bytes, call), true);
  return bytes;
}

function damaged(damage: Damage): Error {
  return knnError('damagedModel', { damage });
}

function isCount(value: unknown): boolean {
  return typeof value === 'number' && value >>> 0 === value;
}

function parseHeader(bytes: Uint8Array): Header {
  let header: Header;
  try {
    header = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes)) as Header;
  } catch {
    throw damaged('json');
  }
  const valid =
    [header?.count, header?.dimensions, header?.nextId].every(isCount) &&
    TYPE_NAMES.includes(header.type) &&
    Array.isArray(header.labels) &&
    header.labels.every(isLabel) &&
    new Set(header.labels).size === header.labels.length &&
    header.options instanceof Object &&
    (header.encoding === undefined ||
      (isFeatureEncoder(header.encoding) &&
        (header.count === 0 || encodedWidth(header.encoding) === header.dimensions)));
  if (!valid) throw damaged('header');
  return header;
}

/** Nothing is allocated on the file's word before its length has been checked. `rows` may be a view of `given`. */
export async function readModelFile(given: Uint8Array, call: CallOptions): Promise<SavedModel> {
  if (given.length < PREAMBLE_BYTES + CHECKSUM_BYTES) {
    throw knnError('truncatedModel', { bytes: given.length });
  }
  const bytes = given.byteOffset % 8 === 0 ? given : new Uint8Array(given);
  const { buffer, byteOffset } = bytes as Uint8Array<ArrayBuffer>;
  const [version, length, headerBytes] = new Uint32Array(buffer, byteOffset + MAGIC.length, 3);
  if (version > VERSION) {
    throw knnError('newerModel', { version, supported: VERSION });
  }
  if (bytes.length < length) {
    throw knnError('truncatedModel', { bytes: bytes.length, expected: length });
  }
  const stored = new DataView(buffer, byteOffset).getInt32(bytes.length - CHECKSUM_BYTES, true);
  if (stored !== (await checksum(bytes, call))) {
    throw damaged('checksum');
  }
  if (version !== VERSION) throw damaged('version');

  const header = parseHeader(bytes.subarray(PREAMBLE_BYTES, PREAMBLE_BYTES + headerBytes));
  const { count, dimensions, labels, nextId, encoding: encoder } = header;
  const at = layout(headerBytes, header);
  if (
    at.checksum + CHECKSUM_BYTES !== bytes.length ||
    length !== bytes.length ||
    (count > 0 && dimensions === 0)
  ) {
    throw damaged('length');
  }
  const ids = new Uint32Array(buffer, byteOffset + at.ids, count).slice();
  const groups = new Uint32Array(buffer, byteOffset + at.groups, count);
  await inBlocks(count, 2, { signal: call.signal }, (start, end) => {
    for (let i = start; i < end; i++) {
      if (ids[i] >= (i + 1 < count ? ids[i + 1] : nextId)) throw damaged('ids');
      if (groups[i] >= labels.length) throw damaged('labels');
    }
  });
  const data = new NUMBER_TYPES[TYPE_NAMES.indexOf(header.type)](
    buffer,
    byteOffset + at.rows,
    count * dimensions,
  );
  const options = Object.fromEntries(
    Object.entries(header.options).map(([name, value]) => [
      name,
      value === 'Infinity' ? Infinity : value,
    ]),
  );
  return { rows: { data, dimensions, count }, ids, groups, labels, nextId, options, encoder };
}
