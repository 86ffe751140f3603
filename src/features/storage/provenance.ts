/** Where an element's examples came from, and where they are kept. */
import type { Label } from '../../model/label.js';
import { emptyModel, type Model } from '../../model/model.js';
import type { Requested } from '../../model/options.js';
import type { FittedTable } from '../table/fit.js';
import type { Choice } from './choice.js';
import type { Head } from './store.js';

/** The page's own data: what `src` or a child table gave. */
export interface PageVersion {
  /** A checksum of the examples that it gave. */
  checksum: number;
  /** Absent in a store before version 3, whose checksums were of encoded rows and so cannot be compared. */
  ofRecords?: true;
  /** The task that it was read for. */
  task?: Requested['task'];
  /** What the user chose in the controls, in place of the attributes. */
  choice?: Choice;
}

/** How far this tab has read the log under a `storage-key`. */
export interface Storage {
  key: string;
  /** The log's last entry, and how many it has. */
  head?: Head;
  length: number;
  /** Whether the model is what the log gives up to there. If not, the next edit stores it whole. */
  mirrored: boolean;
}

export interface PageUpdate {
  /** Whether the user's edits could move to it. Absent if it cannot be fitted. */
  fits?: boolean;
  /** The categories and classes of the additions that it no longer has. */
  orphans: string[];
}

export interface Provenance {
  /** What supplied the examples that the edits began from: nothing yet, the page's data or a call. */
  origin: 'none' | 'page' | 'call';
  page?: PageVersion;
  /** Those examples. The edits since are what the model has beyond them, or lacks of them. */
  base: { size: number; nextId: number };
  /** By id, the label that one of those examples had before it was changed. */
  corrections?: ReadonlyMap<number, Label>;
  /** The table behind them, while this tab has it. It is never stored. */
  fitted?: FittedTable;
  /** Set if they were read from the store, having been put there by another tab or on another visit. */
  restored?: boolean;
  /** Set once the page's data is known to differ. */
  update?: PageUpdate;
  storage?: Storage;
}

/** All that an element holds. It is only ever replaced whole. */
export interface State {
  readonly model: Model;
  readonly provenance: Provenance;
}

export function stateOf(model: Model, provenance: Omit<Provenance, 'base'>): State {
  const { size, nextId } = model.examples;
  return { model, provenance: { ...provenance, base: { size, nextId } } };
}

export function blankState(): State {
  return stateOf(emptyModel(), { origin: 'none' });
}

export function withProvenance({ model, provenance }: State, change: Partial<Provenance>): State {
  return { model, provenance: { ...provenance, ...change } };
}

export function isBlank({ model, provenance }: State): boolean {
  return provenance.origin === 'none' && model.examples.nextId === 0;
}

/** Whether both began as the same version of the page's data. */
export function samePage({ provenance: a }: State, { provenance: b }: State): boolean {
  return !!a.page && a.page.checksum === b.page?.checksum;
}

/** Ids only ever rise, so the added examples are the last rows. */
export function editsOf({ model, provenance }: State): {
  added: number;
  removed: number;
  corrected: number;
} {
  const { examples } = model;
  const { size, nextId } = provenance.base;
  let added = 0;
  for (let row = examples.firstRowFrom(nextId); row < examples.cells.count; row++) {
    if (examples.cells.has(row)) added++;
  }
  const corrected = [...(provenance.corrections?.keys() ?? [])].filter(
    (id) => examples.rowOf(id) >= 0,
  ).length;
  return { added, removed: size + added - examples.size, corrected };
}

export function hasUserEdits(state: State): boolean {
  return Object.values(editsOf(state)).some(Boolean);
}

/** Whether it holds something that loading the page's data again would not bring back. */
export function hasOwnExamples(state: State): boolean {
  return state.provenance.origin === 'page' ? hasUserEdits(state) : state.model.examples.size > 0;
}

/** Whether it is just what a visit with nothing stored would show. Such a state is never stored. */
export function isPristine(state: State): boolean {
  return state.provenance.origin !== 'call' && !hasOwnExamples(state);
}
