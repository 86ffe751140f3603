/** Models and runs made without a session, so that a test can bring a searcher of its own. */
import '../../src/presets.ts';
import { fitRows } from '../../src/model/fit.ts';
import { addition, prepareModelEdit, removal } from '../../src/model/edits.ts';
import { DEFAULTS } from '../../src/model/options.ts';

export const modelOf = async ({ rows, labels }) => (await fitRows(rows, labels, 'auto', {})).model;

export const settingsOf = (options) => ({
  ...DEFAULTS,
  task: 'classification',
  calibrate: false,
  ...options,
});

export function runOf(model, given, searcher) {
  const options = settingsOf(given);
  return { model, options, requested: options, searcher, call: {} };
}

export async function added(model, rows, labels) {
  return (await prepareModelEdit(model, await addition(model.examples, rows, labels, {})))();
}

export async function removed(model, ids) {
  return (await prepareModelEdit(model, await removal(model.examples, ids)))();
}
