/** A calibration in a model file. */
import { isOutdated, type StepResult } from '../../model/basis.js';
import { arrayIn, damaged, type Arrays } from '../../model/file/container.js';
import type { Model } from '../../model/model.js';
import type { StepFile } from '../../model/seams.js';
import { UNFITTED } from './chances.js';
import type { Calibration } from './plugin.js';

const BY_ROW = ['errors', 'spreads', 'strangeness', 'folds', 'copies'] as const;

/** No sound file has more rows than this, or a greater coefficient. */
const MAX_ROWS = 1 << 16;
const MAX_COEFFICIENT = 1e6;

export const write: StepFile['write'] = async (model, saved, signal) => {
  const made = model.calibration!;
  const holds = !made.cancelled && (!model.selection || made.selection === saved.selection);
  if (!holds || (await isOutdated(model, made, signal))) return undefined;
  const { key, lone, ordered, stretch } = made;
  const names = [...BY_ROW, 'coefficients' as const].filter((name) => made[name]);
  const arrays = Object.fromEntries(names.map((name) => [`calibration.${name}`, made[name]!]));
  return { facts: { key, lone, ordered, stretch }, arrays };
};

export function read(
  { key, lone, ordered, stretch }: Calibration,
  arrays: Arrays,
  { selection }: Model,
): Omit<Calibration, keyof StepResult> {
  const numbers = (name: string, length?: number): Float64Array =>
    arrayIn(arrays, `calibration.${name}`, [Float64Array], length).slice();
  const { length } = arrays['calibration.folds']!;
  const [errors, spreads, strangeness, folds, copies] = BY_ROW.map((name) => numbers(name, length));
  const coefficients = arrays['calibration.coefficients'] && numbers('coefficients');
  const valid =
    length <= MAX_ROWS &&
    Number.isFinite(stretch) &&
    stretch > 0 &&
    !errors.some((error) => error < 0) &&
    [spreads, strangeness, folds].every((values) => values.every((value) => value >= 0)) &&
    (!coefficients ||
      (coefficients.length > 1 &&
        coefficients.length % (UNFITTED.length - 1) === 1 &&
        coefficients.at(-1)! >= 0 &&
        coefficients.subarray(0, -1).every((value) => Math.abs(value) <= MAX_COEFFICIENT)));
  if (!valid) throw damaged('learned');
  return {
    errors,
    spreads,
    strangeness,
    folds,
    copies,
    coefficients,
    stretch,
    lone,
    ordered,
    key: String(key),
    selection,
  };
}
