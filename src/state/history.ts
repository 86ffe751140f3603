import type { Edit } from '../dataset/edits.js';
import { idRange, lengthOf, type ExampleSet } from '../dataset/examples.js';
import { dimensionsOf, type Model } from '../learn/model.js';
import { inBlocks } from '../core/scheduling.js';
import type { State } from './provenance.js';

/** Beyond either of these the oldest steps are forgotten. The latest one is always kept. */
const MAX_STEPS = 1000;
const MAX_BYTES = 128 * 2 ** 20;

/** About what a table takes per cell, with its text. */
const CELL_BYTES = 16;

export type Direction = 'undo' | 'redo';

/** What takes back one change. It names examples by id, so other tabs' edits leave it valid. */
export type Step = (
  | { type: 'remove'; ids: Uint32Array }
  | { type: 'restore'; examples: ExampleSet }
  | { type: 'replace'; state: State }
) & {
  /** Set if the step that comes next is taken along with it. */
  joined?: boolean;
};

function bytesOf(step: Step): number {
  if (step.type === 'remove') return step.ids.byteLength;
  if (step.type === 'restore') {
    const { rows, ids, payloads } = step.examples;
    return rows.data.byteLength + 8 * ids.length + lengthOf(payloads);
  }
  const { corpus, payloadLength } = step.state.model.examples;
  const table = step.state.provenance.fitted?.table;
  return (
    corpus.data.byteLength +
    8 * corpus.count +
    payloadLength +
    (table ? CELL_BYTES * table.size * table.columns.length : 0)
  );
}

/** The step that takes back an edit which is yet to be made. */
export async function inverseOf(
  { examples }: Model,
  edit: Edit,
  signal?: AbortSignal,
): Promise<Step> {
  if (edit.type === 'remove') {
    return { type: 'restore', examples: await examples.select(edit.rows, signal) };
  }
  if (edit.type === 'restore') return { type: 'remove', ids: edit.examples.ids };
  return { type: 'remove', ids: await idRange(examples.nextId, edit.examples.rows.count, signal) };
}

/** As much of a step as other tabs' edits have left to do. */
export async function editFor(
  model: Model,
  step: Exclude<Step, { type: 'replace' }>,
  signal?: AbortSignal,
): Promise<Edit> {
  const { examples } = model;
  if (step.type === 'restore') {
    const fits = [0, step.examples.rows.dimensions].includes(dimensionsOf(model));
    // Only this tab can bring back what this tab removed, so none of them is present.
    return fits ? step : { type: 'remove', rows: new Uint32Array(0) };
  }
  const rows = new Uint32Array(step.ids.length);
  let length = 0;
  await inBlocks(rows.length, 16, { signal }, (start, end) => {
    for (let i = start; i < end; i++) {
      const row = examples.rowOf(step.ids[i]);
      if (row >= 0) rows[length++] = row;
    }
  });
  return { type: 'remove', rows: rows.subarray(0, length) };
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
    let kept = 0;
    for (let bytes = 0; kept < Math.min(undo.length, MAX_STEPS); kept++) {
      bytes += bytesOf(undo[undo.length - 1 - kept]);
      if (bytes > MAX_BYTES && kept > 0) break;
    }
    undo.splice(0, undo.length - kept);
  }

  /** Makes the latest two changes one step. */
  joinLatest(): void {
    this.next('undo')!.joined = true;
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
    }
  }

  clear(): void {
    this.#steps = { undo: [], redo: [] };
  }
}
