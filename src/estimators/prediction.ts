/** Answers queries. */
import { knnError } from '../errors/error.js';
import { checkAnswerSize } from '../errors/limits.js';
import { encode, type Input } from '../model/encode.js';
import { readLabels, type Labels } from '../model/input.js';
import type { Matrix } from '../search/data/matrix.js';
import type { Label } from '../table/label.js';
import { asTable, type TableSource } from '../table/read.js';
import type { Table } from '../table/table.js';
import {
  asClassifications,
  asLabels,
  countingRight,
  type AnswerForm,
  type Classification,
} from './answers.js';
import { requireExamples, search, type Run } from './run.js';

function readQueries({ model, options, call }: Run, input: Input): Promise<Matrix> {
  requireExamples(model, options.k);
  return encode(model, input, { signal: call.signal });
}

async function answer<T>(run: Run, queries: Matrix, form: AnswerForm<T>): Promise<T> {
  const { examples } = run.model;
  const bytes = form.bytesPerRow(run.options.k, examples.classes.labels.length);
  checkAnswerSize(queries.count, bytes);
  const { result, ...request } = form.open(examples, run.options, queries.count);
  if (queries.count > 0) await search(run, { ...request, queries, receiveCost: bytes / 8 });
  return result;
}

export async function predict<T>(run: Run, input: Input, form: AnswerForm<T>): Promise<T> {
  return answer(run, await readQueries(run, input), form);
}

export async function predictTable(
  run: Run,
  source: Table | TableSource,
): Promise<(Label | null)[]> {
  return predict(run, await asTable(source, run.call.signal), asLabels);
}

/** Also gives the row of numbers that was classified. */
export async function classify(
  run: Run,
  input: Input,
): Promise<{ row: Matrix; result: Classification }> {
  const row = await readQueries(run, input);
  if (row.count !== 1) throw knnError('notOneRow', { rows: row.count });
  return { row, result: (await answer(run, row, asClassifications))[0] };
}

export async function score(run: Run, input: Input, labels: Labels): Promise<number> {
  const queries = await readQueries(run, input);
  const expected = await readLabels(labels, queries, run.call.signal);
  if (queries.count === 0) throw knnError('nothingToScore');
  return (await answer(run, queries, countingRight(expected))).right / queries.count;
}
