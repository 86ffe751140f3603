/** The outside of a model file: a JSON header, named arrays and a checksum. docs/model-format.md has the layout. */

import type { CallOptions } from '../../base/call.js';
import { crcOf } from '../../base/checksum.js';
import { checkFileSize, MAX_MODEL_BYTES } from '../../base/limits.js';
import { inBlocks } from '../../base/scheduling.js';
import { fileError, type Damage } from './messages.js';
import { MAGIC } from './signature.js';

export const VERSION = 3;

/** The magic number, the version, the file's length and the header's length. */
const PREAMBLE_BYTES = 16;
const CHECKSUM_BYTES = 4;

const ARRAY_TYPES = {
  uint8: Uint8Array,
  int16: Int16Array,
  uint32: Uint32Array,
  float32: Float32Array,
  float64: Float64Array,
};

export type SectionArray = Uint8Array | Int16Array | Uint32Array | Float32Array | Float64Array;

/** An array that follows the header. */
export interface Section {
  name: string;
  type: keyof typeof ARRAY_TYPES;
  length: number;
  /** From the end of the header's padding. */
  offset: number;
}

/** By name. They may be views of the file's bytes. */
export type Arrays = Record<string, SectionArray | undefined>;

export interface Container<Header> {
  header: Header;
  arrays: Arrays;
}

export function damaged(damage: Damage): Error {
  return fileError('damagedModel', { damage });
}

/** Throws unless the file has this array, of one of these types and with the expected length. */
export function arrayIn<Types extends (typeof ARRAY_TYPES)[Section['type']]>(
  arrays: Arrays,
  name: string,
  types: readonly Types[],
  length?: number,
): InstanceType<Types> {
  const array = arrays[name];
  if (!types.some((type) => array instanceof type) || array!.length !== (length ?? array!.length)) {
    throw damaged('header');
  }
  return array as InstanceType<Types>;
}

function aligned(bytes: number): number {
  return Math.ceil(bytes / 8) * 8;
}

function endOf({ type, length, offset }: Section): number {
  return offset + length * ARRAY_TYPES[type].BYTES_PER_ELEMENT;
}

export async function writeContainer(
  header: object,
  arrays: Record<string, ArrayBufferView & { length: number }>,
  call: CallOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  let end = 0;
  const sections = Object.entries(arrays).map(([name, array]) => {
    const type = (Object.keys(ARRAY_TYPES) as Section['type'][]).find(
      (each) => array instanceof ARRAY_TYPES[each],
    )!;
    const section = { name, type, length: array.length, offset: aligned(end) };
    end = endOf(section);
    return section;
  });
  const text = new TextEncoder().encode(JSON.stringify({ ...header, sections }));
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
  new DataView(bytes.buffer).setInt32(
    start + end,
    await crcOf(bytes.subarray(0, start + end), call),
    true,
  );
  return bytes;
}

/** A checked file. `arraysOf` allocates nothing, and refuses sections that do not fill the file exactly. */
export async function readContainer(
  given: Uint8Array,
  call: CallOptions,
): Promise<{ version: number; header: unknown; arraysOf(sections: Section[]): Arrays }> {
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
  if (stored !== (await crcOf(bytes.subarray(0, -CHECKSUM_BYTES), call))) throw damaged('checksum');
  if (version === 0) throw damaged('version');

  let header: unknown;
  try {
    header = JSON.parse(
      new TextDecoder('utf-8', { fatal: true }).decode(
        bytes.subarray(PREAMBLE_BYTES, PREAMBLE_BYTES + headerBytes),
      ),
    );
  } catch {
    throw damaged('json');
  }
  const start = aligned(PREAMBLE_BYTES + headerBytes);
  const isSection = ({ type, length: size, offset }: Section): boolean =>
    Object.hasOwn(ARRAY_TYPES, type) &&
    isCount(size) &&
    isCount(offset) &&
    offset % ARRAY_TYPES[type].BYTES_PER_ELEMENT === 0;
  const arraysOf = (sections: Section[]): Arrays => {
    if (!sections.every(isSection)) throw damaged('header');
    const end = sections.reduce((most, section) => Math.max(most, endOf(section)), 0);
    if (start + end + CHECKSUM_BYTES !== bytes.length || length !== bytes.length) {
      throw damaged('length');
    }
    return Object.fromEntries(
      sections.map((each) => [
        each.name,
        new ARRAY_TYPES[each.type](buffer, byteOffset + start + each.offset, each.length),
      ]),
    );
  };
  return { version, header, arraysOf };
}

export const isCount = (value: unknown): boolean =>
  Number.isSafeInteger(value) && (value as number) >= 0;
