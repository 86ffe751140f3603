/** What is stored under a `storage-key`: a log of changes. docs/model-format.md has the format. */
import type { JsonTexts } from '../../model/examples/fields.js';
import type { Rows } from '../../model/input/read-rows.js';
import type { ModelEdit } from '../../model/edits.js';
import type { Label } from '../../model/label.js';
import type { PageVersion, Provenance } from './provenance.js';

/** A whole model. */
export interface Snapshot {
  type: 'model';
  bytes: Uint8Array;
  /** Whether the file's options are the model's own, and not mere defaults. */
  withOptions: boolean;
  /** Set if its examples began as the page's data. */
  page?: PageVersion & Provenance['base'] & Pick<Provenance, 'corrections'>;
}

/** The edits that versions 1 and 2 of the store wrote. `rows` are encoded. */
export type EditV2 =
  | { type: 'add'; rows: Rows; labels: Label[]; payloads?: JsonTexts }
  | { type: 'remove'; ids: ArrayLike<number> }
  | { type: 'removeClass'; label: Label };

export type Change =
  | Snapshot
  | ModelEdit
  | EditV2

  /** With `reset`, the page's data takes the place of the examples. */
  | { type: 'clear'; reset?: boolean };

export interface Head {
  position: number;
  /** It changes whenever all examples are replaced, which gives their ids a new meaning. */
  generation: number;
}

export interface Entry extends Head {
  change: Change;
}

export function sameHead(a?: Head, b?: Head): boolean {
  return a?.position === b?.position && a?.generation === b?.generation;
}

export interface WriteOptions {
  /** Drops all earlier entries. */
  restarts: boolean;
  /** Marks a write that takes examples away or shortens the log. It may use room that is kept from all others. */
  shrinks: boolean;
}

/** One key's log, which other tabs read and write too. */
export interface Store {
  /** Whether there was no room to spare at the latest write. */
  readonly full: boolean;
  /** The entries after `head`. If the log has no such entry, all of them, and `continues` is false. */
  read(head?: Head): Promise<{ entries: Entry[]; continues: boolean }>;
  /** Appends entries. If the log no longer ends at `head`, it does nothing and gives false. */
  write(head: Head | undefined, entries: Entry[], options: WriteOptions): Promise<boolean>;
  /** Sets or removes the function that hears when another tab has written. */
  watch(listener?: () => void): void;
}
