/** A calibration in a model file. */
import { isOutdated, type StepResult } from '../../model/basis.js';
import { arrayIn, damaged, type Arrays } from '../../model/file/container.js';
import type { Model } from '../../model/model.js';
import type { StepFile } from '../../model/seams.js';
import type { Calibration } from './plugin.js';

const SCORES = ['errors', 'agreement', 'strangeness'] as const;

export const write: StepFile['write'] = async (model, saved, signal) => {
  const made = model.calibration!;
  const holds = !made.cancelled && (!model.selection || made.selection === saved.selection);
  if (!holds || (await isOutdated(model, made, signal))) return undefined;
  const arrays = Object.fromEntries(SCORES.map((name) => [`calibration.${name}`, made[name]]));
  return { facts: { key: made.key, lone: made.lone }, arrays };
};

export function read(
  { key, lone }: Calibration,
  arrays: Arrays,
  { selection }: Model,
): Omit<Calibration, keyof StepResult> {
  const length = arrays['calibration.errors']?.length;
  const [errors, agreement, strangeness] = SCORES.map((name) => {
    const values = arrayIn(arrays, `calibration.${name}`, [Float64Array], length).slice();
    if (!values.every((value) => value >= 0)) throw damaged('learned');
    return values;
  });
  return { errors, agreement, strangeness, lone, key: String(key), selection };
}
