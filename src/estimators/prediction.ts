/** Answers queries. */
import { knnError } from '../errors/error.js';
import { checkAnswerSize } from '../errors/limits.js';
import { encodeInput, type Input } from '../model/encode.js';
import { readLabels, type Labels } from '../model/input.js';
import type { EncodedTable, Strictness } from '../preprocess/encode-table.js';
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

export function readQueries(
  { model, options, call }: Run,
  input: Input,
  strictness: Strictness = 'queries',
): Promise<EncodedTable> {
  requireExamples(model, options.k);
  return encodeInput(model, input, strictness, { signal: call.signal });
}

export async function answer<T>(run: Run, queries: EncodedTable, form: AnswerForm<T>): Promise<T> {
  const { examples } = run.model;
  const { rows } = queries;
  const bytes = form.bytesPerRow(run.options.k, examples.classes.labels.length);
  checkAnswerSize(rows.count, bytes);
  const { result, ...request } = form.open(examples, run.options, queries);
  if (rows.count > 0) await search(run, { ...request, queries: rows, receiveCost: bytes / 8 });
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
  const queries = await readQueries(run, input);
  const row = queries.rows;
  if (row.count !== 1) throw knnError('notOneRow', { rows: row.count });
  return { row, result: (await answer(run, queries, asClassifications))[0] };
}

export async function score(run: Run, input: Input, labels: Labels): Promise<number> {
  const queries = await readQueries(run, input);
  const expected = await readLabels(labels, queries.rows, run.call.signal);
  if (queries.rows.count === 0) throw knnError('nothingToScore');
  return (await answer(run, queries, countingRight(expected))).right / queries.rows.count;
}
