/* eslint-disable @typescript-eslint/no-unsafe-declaration-merging -- The interface has the members that `delegate` defines. */
import type { Label } from '../model/label.js';
import type { Evaluation } from '../features/validation/class-details.js';
import { OPTION_NAMES, type KnnOptions } from '../model/options.js';
import type { TuneOptions, Tuning } from '../features/validation/tuning.js';
import { Estimator } from './estimator.js';
import {
  CLASS_METHODS,
  delegate,
  LABEL_METHODS,
  type ClassMethods,
  type LabelMethods,
  type ValidationMethods,
} from './methods.js';

const NAMES = OPTION_NAMES.filter((name) => name !== 'task');

export interface KnnClassifier
  extends LabelMethods<Label>, ClassMethods, ValidationMethods<Evaluation, TuneOptions, Tuning> {}

/** An exact k-nearest-neighbour classifier. */
export class KnnClassifier extends Estimator<KnnOptions> {
  static {
    delegate(this.prototype, { ...LABEL_METHODS, ...CLASS_METHODS }, Estimator.sessionOf);
  }

  constructor(options: KnnOptions = {}) {
    super('classification', NAMES, options);
  }
}
