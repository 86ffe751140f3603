/** Answers queries. */
import { knnError } from '../core/error.js';
import { checkAnswerSize } from '../core/limits.js';
import { encodeInput, type Input } from '../dataset/read-input.js';
import { checkTargets, readLabels, type Labels } from '../dataset/read-rows.js';
import { classesOf } from './model.js';
import type { EncodedTable } from '../dataset/read-cells.js';
import type { Matrix } from '../core/matrix.js';
import { BatchWriter } from '../search/results/batch-writer.js';
import type { Label } from '../core/label.js';
import { asTable, type TableSource } from '../table/read.js';
import type { Table } from '../table/table.js';
import { inBlocks } from '../core/scheduling.js';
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
    ? (await import('./regression/answers.js')).regressionForms
    : classificationForms;
}

export function readQueries(
  { model, options, lenient, call }: Run,
  input: Input,
): Promise<EncodedTable> {
  requireExamples(model, options);
  return encodeInput(model, input, lenient ? 'lenient' : 'queries', { signal: call.signal });
}

/** Where a filter passes fewer than k examples, all of them are the neighbours. */
export async function answer<T>(
  given: Run,
  queries: EncodedTable,
  form: AnswerForm<T>,
): Promise<T> {
  const { model, passing } = given;
  const k = Math.min(given.options.k, passing?.size ?? Infinity);
  const options = { ...given.options, k };
  const { rows } = queries;
  const bytes = form.bytesPerRow(
    k,
    classesOf(model, options.task).length,
    model.examples.payloadLength / model.examples.size,
  );
  checkAnswerSize(rows.count, bytes);
  const { result, ...request } = form.open(model, options, queries);
  if (k === 0) {
    const empty = new BatchWriter(1, 0, 0).finish();
    await inBlocks(rows.count, bytes, given.call, (start, end) => {
      for (let query = start; query < end; query++) request.receive(query, empty, 0);
    });
  } else if (rows.count > 0) {
    const radius = form.listsNeighbors ? undefined : (options.maxDistance ?? undefined);
    await search(
      { ...given, options },
      { ...request, queries: rows, radius, receiveCost: bytes / 8 },
    );
  }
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
