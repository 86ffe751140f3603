import type { CallOptions, KnnClassifier, Label, Labels, Input } from '../core.js';

/** A change to the examples. With `storage-key` it is also what is stored: see docs/model-format.md. */
export type Edit =
  | { type: 'add'; rows: Input; labels: Labels }
  | { type: 'remove'; ids: ArrayLike<number> | number }
  | { type: 'removeClass'; label: Label }
  | { type: 'clear' };

/** Resolves to the new ids, for an `add`. */
export function applyEdit(
  classifier: KnnClassifier,
  edit: Edit,
  call?: CallOptions,
): Promise<number[] | void> {
  switch (edit.type) {
    case 'add':
      return classifier.add(edit.rows, edit.labels, call);
    case 'remove':
      return classifier.remove(edit.ids);
    case 'removeClass':
      return classifier.removeClass(edit.label);
    case 'clear':
      return classifier.clear();
  }
}
