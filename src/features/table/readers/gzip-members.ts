import CRC32 from 'crc-32';
import { Gunzip } from 'fflate';

/** Unpacks gzip files that were appended to one another, `step` bytes at a time. It throws if one is damaged. */
export function* unpackMembers(packed: Uint8Array, step: number): Generator<Uint8Array> {
  const view = new DataView(packed.buffer, packed.byteOffset, packed.length);
  const parts: Uint8Array[] = [];
  let [checksum, length] = [0, 0];
  const stream = new Gunzip((part) => {
    checksum = CRC32.buf(part, checksum);
    length += part.length;
    parts.push(part);
  });
  // fflate skips the checksum and the length with which each member ends.
  const endMember = (end: number): void => {
    if (view.getInt32(end - 8, true) !== checksum || view.getUint32(end - 4, true) !== length) {
      throw new RangeError('A member does not match its checksum.');
    }
    [checksum, length] = [0, 0];
  };
  stream.onmember = endMember;
  for (let at = 0; at < packed.length; at += step) {
    stream.push(packed.subarray(at, at + step), at + step >= packed.length);
    yield* parts.splice(0);
  }
  endMember(packed.length);
}
