/** The saved model. docs/model-format.md describes the layout. */
import CRC32 from 'crc-32';
import { fileError, type Damage } from '../errors/file-errors.js';
import { checkFileSize, MAX_MODEL_BYTES } from '../errors/limits.js';
import type { FeatureEncoder } from '../preprocess/feature-encoder.js';
import type { Numbers } from '../search/data/matrix.js';
import { MAGIC } from '../table/readers/model-signature.js';
import type { CallOptions } from '../tasks/call.js';
import { inBlocks } from '../tasks/scheduling.js';
import type { ExampleSet } from './examples.js';
import { ARRAY_TYPES, fromVersion1, isSound, type Header, type Section } from './model-header.js';

const VERSION = 2;

/** The magic number, the version, the file's length and the header's length. */
const PREAMBLE_BYTES = 16;
const CHECKSUM_BYTES = 4;

export interface SavedModel extends ExampleSet {
  nextId: number;
  options: Record<string, unknown>;
  encoder?: FeatureEncoder;
}

function aligned(bytes: number): number {
  return Math.ceil(bytes / 8) * 8;
}

function endOf({ type, length, offset }: Section): number {
  return offset + length * ARRAY_TYPES[type].BYTES_PER_ELEMENT;
}

function mapValues(options: object, change: (value: unknown) => unknown): Record<string, unknown> {
  return Object.fromEntries(Object.entries(options).map(([name, value]) => [name, change(value)]));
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
  const arrays = {
    ids: model.ids.subarray(0, count),
    groups: model.groups.subarray(0, count),
    rows: data.subarray(0, count * dimensions),
  };
  let end = 0;
  const sections = Object.entries(arrays).map(([name, array]) => {
    const type = (Object.keys(ARRAY_TYPES) as Section['type'][]).find(
      (each) => array instanceof ARRAY_TYPES[each],
    )!;
    const section = { name, type, length: array.length, offset: aligned(end) };
    end = endOf(section);
    return section;
  });
  // JSON has no infinity, which `p` and `maxDistance` may be.
  const options = mapValues(model.options, (value) => (value === Infinity ? 'Infinity' : value));
  const { nextId, labels, encoder: schema } = model;
  const header: Header = {
    requires: [],
    count,
    dimensions,
    nextId,
    labels,
    options,
    schema,
    sections,
  };
  const text = new TextEncoder().encode(JSON.stringify(header));
  const start = aligned(PREAMBLE_BYTES + text.length);
  checkFileSize(start + end + CHECKSUM_BYTES, MAX_MODEL_BYTES);
  const bytes = new Uint8Array(start + end + CHECKSUM_BYTES);
  bytes.set(MAGIC);
  new Uint32Array(bytes.buffer, MAGIC.length, 3).set([VERSION, bytes.length, text.length]);
  bytes.set(text, PREAMBLE_BYTES);
  for (const [i, { buffer, byteOffset, byteLength }] of Object.values(arrays).entries()) {
    const part = new Uint8Array(buffer, byteOffset, byteLength);
    await inBlocks(byteLength, 1, { signal: call.signal }, (from, to) =>
      bytes.set(part.subarray(from, to), start + sections[i].offset + from),
    );
  }
  new DataView(bytes.buffer).setInt32(start + end, await checksum(bytes, call), true);
  return bytes;
}

function damaged(damage: Damage): Error {
  return fileError('damagedModel', { damage });
}

function parseHeader(bytes: Uint8Array, version: number): Header {
  let parsed: Header & Parameters<typeof fromVersion1>[0];
  try {
    parsed = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes)) as typeof parsed;
  } catch {
    throw damaged('json');
  }
  // What this release does not know may have any shape, so it is named before the rest is checked.
  const [feature] = version > 1 && Array.isArray(parsed?.requires) ? parsed.requires : [];
  if (feature !== undefined) throw fileError('newerFeature', { feature });
  try {
    const header = version === 1 ? fromVersion1(parsed) : parsed;
    if (isSound(header)) return header;
  } catch {
    // A field of the wrong kind is named below.
  }
  throw damaged('header');
}

/** Nothing is allocated on the file's word before its length has been checked. `rows` may be a view of `given`. */
export async function readModelFile(given: Uint8Array, call: CallOptions): Promise<SavedModel> {
  if (given.length < PREAMBLE_BYTES + CHECKSUM_BYTES) {
    throw fileError('truncatedModel', { bytes: given.length });
  }
  const bytes = given.byteOffset % 8 === 0 ? given : new Uint8Array(given);
  const { buffer, byteOffset } = bytes as Uint8Array<ArrayBuffer>;
  const [version, length, headerBytes] = new Uint32Array(buffer, byteOffset + MAGIC.length, 3);
  if (version > VERSION) throw fileError('newerModel', { version, supported: VERSION });
  if (bytes.length < length) {
    throw fileError('truncatedModel', { bytes: bytes.length, expected: length });
  }
  const stored = new DataView(buffer, byteOffset).getInt32(bytes.length - CHECKSUM_BYTES, true);
  if (stored !== (await checksum(bytes, call))) throw damaged('checksum');
  if (version === 0) throw damaged('version');

  const header = parseHeader(bytes.subarray(PREAMBLE_BYTES, PREAMBLE_BYTES + headerBytes), version);
  const { count, dimensions, labels, nextId, sections } = header;
  const start = aligned(PREAMBLE_BYTES + headerBytes);
  const end = sections.reduce((most, section) => Math.max(most, endOf(section)), 0);
  if (
    start + end + CHECKSUM_BYTES !== bytes.length ||
    length !== bytes.length ||
    (count > 0 && dimensions === 0)
  ) {
    throw damaged('length');
  }
  const array = (name: string, expected: number): Numbers | Uint32Array => {
    const section = sections.find((each) => each.name === name);
    const Type = section && ARRAY_TYPES[section.type];
    if (
      !Type ||
      section.length !== expected ||
      section.offset % Type.BYTES_PER_ELEMENT !== 0 ||
      (Type === Uint32Array) === (name === 'rows')
    ) {
      throw damaged('header');
    }
    return new Type(buffer, byteOffset + start + section.offset, expected);
  };
  const [ids, groups] = [array('ids', count).slice(), array('groups', count)] as Uint32Array[];
  await inBlocks(count, 2, { signal: call.signal }, (from, to) => {
    for (let i = from; i < to; i++) {
      if (ids[i] >= (i + 1 < count ? ids[i + 1] : nextId)) throw damaged('ids');
      if (groups[i] >= labels.length) throw damaged('labels');
    }
  });
  const rows = { data: array('rows', count * dimensions) as Numbers, dimensions, count };
  const options = mapValues(header.options, (value) => (value === 'Infinity' ? Infinity : value));
  return { rows, ids, groups, labels, nextId, options, encoder: header.schema };
}
