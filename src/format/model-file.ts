/** The saved model. docs/model-format.md describes the layout. */
import CRC32 from 'crc-32';
import { knnError } from '../core/error.js';
import type { Damage } from '../core/messages/errors.js';
import { checkFileSize, MAX_MODEL_BYTES } from '../core/limits.js';
import { encodedWidth } from '../columns/schema.js';
import type { Numbers } from '../core/matrix.js';
import { MAGIC } from '../table/readers/model-signature.js';
import type { CallOptions } from '../core/call.js';
import { inBlocks } from '../core/scheduling.js';
import type { Learned } from '../learn/selection/selection.js';
import type { ExampleSet } from '../dataset/examples.js';
import { ARRAY_TYPES, fromVersion1, isSound, type Header, type Section } from './header.js';
import { readLines, writeLines } from './payload-lines.js';
import type { Contents } from '../learn/model.js';

const VERSION = 2;

/** The magic number, the version, the file's length and the header's length. */
const PREAMBLE_BYTES = 16;
const CHECKSUM_BYTES = 4;

/** A learned curve gives standard deviations, so its values are far below this. */
const MAX_LEARNED = 1e9;

/** What a file may require of its reader. */
const KNOWN = ['choices', 'weights', 'regression', 'search', 'haversine'];

export interface SavedModel extends ExampleSet, Omit<Contents, 'examples' | 'table'> {
  nextId: number;
  options: Record<string, unknown>;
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

function requirements({ options, task }: SavedModel): string[] {
  const { k, scale, featureWeights, classWeights } = options;
  const needed = [
    k === 'auto' || ['auto', 'rank', 'learned'].includes(scale as string),
    featureWeights ?? classWeights,
    task === 'regression',
    task === 'search',
    options.metric === 'haversine',
  ];
  return KNOWN.filter((_, i) => needed[i]);
}

export async function writeModelFile(
  model: SavedModel,
  call: CallOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  const { data, count, dimensions } = model.rows;
  const { learned, ...choices } = model.chosen ?? {};
  const arrays = {
    ids: model.ids.subarray(0, count),
    groups: model.groups.subarray(0, count),
    rows: data.subarray(0, count * dimensions),
    ...(model.gaps && { gaps: model.gaps }),
    ...(model.origins && { origins: model.origins }),
    ...(model.payloads && { payloads: await writeLines(model.payloads, count, call.signal) }),
    ...(learned && {
      weights: learned.weight,
      knotStarts: learned.curves.starts,
      knotsFrom: learned.curves.from,
      knotsTo: learned.curves.to,
    }),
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
    requires: requirements(model),
    count,
    dimensions,
    nextId,
    labels,
    options,
    schema,
    task: model.task === 'classification' ? undefined : model.task,
    chosen: model.chosen && (choices as Header['chosen']),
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
  return knnError('damagedModel', { damage });
}

function parseHeader(bytes: Uint8Array, version: number): Header {
  let parsed: Header & Parameters<typeof fromVersion1>[0];
  try {
    parsed = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes)) as typeof parsed;
  } catch {
    throw damaged('json');
  }
  // What this release does not know may have any shape, so it is named before the rest is checked.
  const required = version > 1 && Array.isArray(parsed?.requires) ? parsed.requires : [];
  const feature = required.find((name) => !KNOWN.includes(name));
  if (feature !== undefined) throw knnError('newerFeature', { feature });
  try {
    const header = version === 1 ? fromVersion1(parsed) : parsed;
    if (isSound(header)) return header;
  } catch {
    // A field of the wrong kind is named below.
  }
  throw damaged('header');
}

function isLearned({ weight, curves: { starts, from, to } }: Learned): boolean {
  const modest = (value: number): boolean => Math.abs(value) <= MAX_LEARNED;
  return (
    weight.every((value) => value >= 0 && value <= 1) &&
    to.every(modest) &&
    from.every(Number.isFinite) &&
    weight.every(
      (_, j) =>
        starts[j] <= starts[j + 1] &&
        from
          .subarray(starts[j], starts[j + 1])
          .every((value, i, all) => i === 0 || value >= all[i - 1]),
    )
  );
}

/** Nothing is allocated on the file's word before its length has been checked. `rows` may be a view of `given`. */
export async function readModelFile(given: Uint8Array, call: CallOptions): Promise<SavedModel> {
  if (given.length < PREAMBLE_BYTES + CHECKSUM_BYTES) {
    throw knnError('truncatedModel', { bytes: given.length });
  }
  const bytes = given.byteOffset % 8 === 0 ? given : new Uint8Array(given);
  const { buffer, byteOffset } = bytes as Uint8Array<ArrayBuffer>;
  const [version, length, headerBytes] = new Uint32Array(buffer, byteOffset + MAGIC.length, 3);
  if (version > VERSION) throw knnError('newerModel', { version, supported: VERSION });
  if (bytes.length < length) {
    throw knnError('truncatedModel', { bytes: bytes.length, expected: length });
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
  const find = (name: string): Section | undefined => sections.find((each) => each.name === name);
  const array = (
    name: string,
    types: Section['type'][],
    expected?: number,
  ): Numbers | Uint32Array => {
    const section = find(name);
    const Type = section && types.includes(section.type) && ARRAY_TYPES[section.type];
    if (
      !Type ||
      section.length !== (expected ?? section.length) ||
      section.offset % Type.BYTES_PER_ELEMENT !== 0
    ) {
      throw damaged('header');
    }
    return new Type(buffer, byteOffset + start + section.offset, section.length);
  };
  const [ids, groups] = [
    array('ids', ['uint32'], count).slice(),
    array('groups', ['uint32'], count),
  ] as Uint32Array[];
  await inBlocks(count, 2, { signal: call.signal }, (from, to) => {
    for (let i = from; i < to; i++) {
      if (ids[i] >= (i + 1 < count ? ids[i + 1] : nextId)) throw damaged('ids');
      if (groups[i] >= labels.length) throw damaged('labels');
    }
  });
  const rows = {
    data: array('rows', ['uint8', 'int16', 'float32', 'float64'], count * dimensions) as Numbers,
    dimensions,
    count,
  };
  const options = mapValues(header.options, (value) => (value === 'Infinity' ? Infinity : value));
  const gaps = find('gaps') && (array('gaps', ['uint8']).slice() as Uint8Array);
  let { chosen }: Pick<Contents, 'chosen'> = header;
  if (chosen && find('weights')) {
    const numbers = (name: string, expected: number): Float64Array =>
      array(name, ['float64'], expected).slice() as Float64Array;
    const width = header.schema ? encodedWidth(header.schema) : dimensions;
    const starts = array('knotStarts', ['uint32'], width + 1).slice() as Uint32Array;
    const curves = {
      starts,
      from: numbers('knotsFrom', starts[width]),
      to: numbers('knotsTo', starts[width]),
    };
    chosen = { ...chosen, learned: { weight: numbers('weights', width), curves } };
    if (!isLearned(chosen.learned!)) throw damaged('learned');
  }
  return {
    rows,
    ids,
    groups,
    labels,
    nextId,
    options,
    encoder: header.schema,
    gaps,
    origins: find('origins') && (array('origins', ['uint32']).slice() as Uint32Array),
    payloads:
      find('payloads') &&
      (await readLines(array('payloads', ['uint8']) as Uint8Array, count, call.signal)),
    task: header.task,
    chosen,
  };
}
