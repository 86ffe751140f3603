import type { Edit } from '../../model/examples/prepare-edit.js';
import { bytesOf } from '../../model/examples/records.js';
import type { Schema } from '../../model/examples/schema.js';
import type { Fitted } from '../../model/model.js';
import type { State } from './provenance.js';

/** Beyond either of these the oldest steps are forgotten. The latest one is always kept. */
const MAX_STEPS = 1000;
const MAX_BYTES = 128 * 2 ** 20;

/** This many of the latest steps keep what was fitted, which may be a large map. */
const MAX_FITTED = 16;

const forgetFitted = (step?: Step): unknown => step && delete (step as InverseEdit).earlier;

/** About what a table takes per cell, with its text. */
const CELL_BYTES = 16;

export type Direction = 'undo' | 'redo';

/** An edit that takes back another. It names examples by id, so other tabs' edits leave it valid. */
export type InverseEdit = Edit & { undoes?: Edit & { type: 'relabel' }; earlier?: Earlier };

/** What was fitted before an edit, with the examples' schema and count of edits at the time. */
export interface Earlier {
  fitted: Partial<Fitted>;
  schema?: Schema;
  edits: number;
}

/** What takes back one change. */
export type Step = InverseEdit | { type: 'replace'; state: State };

function sizeOf(step: Step): number {
  if (step.type === 'insert') return bytesOf(step.records);
  if (step.type !== 'replace') return step.ids.byteLength * (step.undoes ? 3 : 1);
  const table = step.state.provenance.fitted?.table;
  return (
    bytesOf(step.state.model.examples) +
    (table ? CELL_BYTES * table.size * table.columns.length : 0)
  );
}

/** The steps that this tab can undo and redo. Each list has the next to take at its end. */
export class History {
  #steps: Record<Direction, Step[]> = { undo: [], redo: [] };

  get empty(): boolean {
    return !this.next('undo') && !this.next('redo');
  }

  next(direction: Direction): Step | undefined {
    return this.#steps[direction].at(-1);
  }

  /** Notes a new change, after which there is nothing to redo. */
  record(inverse?: Step): void {
    const { undo } = this.#steps;
    this.#steps.redo = [];
    if (inverse) undo.push(inverse);
    forgetFitted(undo.at(-1 - MAX_FITTED));
    let kept = 0;
    for (let bytes = 0; kept < Math.min(undo.length, MAX_STEPS); kept++) {
      bytes += sizeOf(undo[undo.length - 1 - kept]);
      if (bytes > MAX_BYTES && kept > 0) break;
    }
    undo.splice(0, undo.length - kept);
  }

  /** Notes that the next step was taken. It has no `inverse` if nothing was left for it to do. */
  took(direction: Direction, inverse?: Step): void {
    this.#steps[direction].pop();
    if (inverse) this.#steps[direction === 'undo' ? 'redo' : 'undo'].push(inverse);
  }

  /** Once another tab has edited the examples, to replace them would lose its work. */
  dropReplacements(): void {
    for (const steps of Object.values(this.#steps)) {
      steps.splice(0, steps.findLastIndex(({ type }) => type === 'replace') + 1);
      steps.forEach(forgetFitted);
    }
  }

  clear(): void {
    this.#steps = { undo: [], redo: [] };
  }
}
