/** Answers queries. */
import { knnError } from '../errors/error.js';
import { checkAnswerSize } from '../errors/limits.js';
import { encodeInput, type Input } from '../model/encode.js';
import { checkTargets, readLabels, type Labels } from '../model/input.js';
import { classesOf } from '../model/model.js';
import type { EncodedTable, Strictness } from '../preprocess/encode-table.js';
import type { Matrix } from '../search/data/matrix.js';
import type { Label } from '../table/label.js';
import { asTable, type TableSource } from '../table/read.js';
import type { Table } from '../table/table.js';
import {
  asProbabilities,
  classificationForms,
  type AnswerForm,
  type Classification,
  type TaskForms,
} from './answers.js';
import { requireExamples, search, type Run } from './run.js';

export async function formsFor({ options }: Run): Promise<TaskForms> {
  return options.task === 'regression'
    ? (await import('./regression-answers.js')).regressionForms
    : classificationForms;
}

export function readQueries(
  { model, options, call }: Run,
  input: Input,
  strictness: Strictness = 'queries',
): Promise<EncodedTable> {
  requireExamples(model, options);
  return encodeInput(model, input, strictness, { signal: call.signal });
}

export async function answer<T>(run: Run, queries: EncodedTable, form: AnswerForm<T>): Promise<T> {
  const { examples } = run.model;
  const { rows } = queries;
  const bytes = form.bytesPerRow(run.options.k, classesOf(run.model, run.options.task).length);
  checkAnswerSize(rows.count, bytes);
  const { result, ...request } = form.open(examples, run.options, queries);
  if (rows.count > 0) await search(run, { ...request, queries: rows, receiveCost: bytes / 8 });
  return result;
}

export async function predict<T>(run: Run, input: Input, form: AnswerForm<T>): Promise<T> {
  return answer(run, await readQueries(run, input), form);
}

export async function predictLabels(run: Run, input: Input): Promise<(Label | null)[]> {
  return predict(run, input, (await formsFor(run)).labels);
}

export async function predictProbabilities(run: Run, input: Input): Promise<number[][]> {
  if (run.options.task === 'regression') throw knnError('noClasses');
  return predict(run, input, asProbabilities);
}

export async function classifyAll(run: Run, input: Input): Promise<Classification[]> {
  return predict(run, input, (await formsFor(run)).explained);
}

export async function predictTable(
  run: Run,
  source: Table | TableSource,
): Promise<(Label | null)[]> {
  return predictLabels(run, await asTable(source, run.call.signal));
}

/** Also gives the row of numbers that was classified. */
export async function classify(
  run: Run,
  input: Input,
): Promise<{ row: Matrix; result: Classification }> {
  const queries = await readQueries(run, input);
  const row = queries.rows;
  if (row.count !== 1) throw knnError('notOneRow', { rows: row.count });
  return { row, result: (await answer(run, queries, (await formsFor(run)).explained))[0] };
}

export async function score(run: Run, input: Input, labels: Labels): Promise<number> {
  const queries = await readQueries(run, input);
  const expected = await readLabels(labels, queries.rows, run.call.signal);
  if (queries.rows.count === 0) throw knnError('nothingToScore');
  checkTargets(expected.labels, run.options.task);
  return (await answer(run, queries, (await formsFor(run)).scoreOn(expected)))();
}
