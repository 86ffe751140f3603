/** Answers queries. */
import { subProgress } from '../base/call.js';
import { lazy } from '../base/lazy.js';
import { checkAnswerSize } from '../base/limits.js';
import { inBlocks } from '../base/scheduling.js';
import { BatchWriter } from '../search/results/batch-writer.js';
import {
  asClassifications,
  asLabels,
  asProbabilities,
  type AnswerForm,
  type Classification,
} from './answers.js';
import type { FeatureRows } from './examples/encoding.js';
import { hasRawColumns } from './examples/examples.js';
import { trainingSetOf } from './examples/training-set.js';
import { readQueries, type Queries } from './input/read-input.js';
import type { Label } from './label.js';
import { modelError } from './messages.js';
import { classesOf } from './model.js';
import { withRangeWarnings } from './out-of-range.js';
import { checkExamples, search, type Run } from './run.js';
import { searchSpaceOf } from './scaling/search-space.js';
import { SEAMS, type Input } from './seams.js';
import { TASKS } from './vote/tasks.js';

const loadCopies = lazy(() => import('./examples/copies.js'));

/** With the vectors of their raw values, or else with a warning for each that the model cannot place. */
async function completeQueries(
  { model, options, call }: Run,
  { rows, warningsOf }: Queries,
): Promise<Queries> {
  const { examples } = model;
  if (examples.schema!.embedder) {
    const { withVectors } = await SEAMS.vectors!();
    const { vectors } = await withVectors(
      examples,
      rows,
      options.embedder,
      subProgress(call, 0, 0.9),
    );
    return { rows: { ...rows, vectors }, warningsOf };
  }
  const { projection } = await searchSpaceOf(model, options, call.signal);
  return {
    rows,
    warningsOf: (row) => [...warningsOf(row), ...projection!.warningsOf(rows.raw![row])],
  };
}

export function queriesOf(run: Run, input: Input): Promise<Queries> {
  const { model, options, lenient, call } = run;
  checkExamples(model, options);
  const reading = readQueries(model.examples, input, lenient ? 'lenient' : 'queries', {
    signal: call.signal,
    embedder: options.embedder,
  });
  return hasRawColumns(model.examples)
    ? reading.then((queries) => completeQueries(run, queries))
    : reading;
}

/** Where a filter passes fewer than k examples, all of them are the neighbours. */
export async function answer<T>(given: Run, read: Queries, form: AnswerForm<T>): Promise<T> {
  const { model, passing, call } = given;
  const { examples } = model;
  const k = Math.min(given.options.k, passing?.size ?? Infinity);
  const run = k < given.options.k ? { ...given, options: { ...given.options, k } } : given;
  const { options } = run;
  const assessed = form.isAssessed?.(options);
  let queries = form.warns || assessed ? await withRangeWarnings(run, read) : read;
  const { rows } = queries;
  if (options.weights === 'auto' && form.isAssessed) {
    const { copyFinder } = await loadCopies(call.signal);
    queries = {
      ...queries,
      copiesOf: await copyFinder(run, rows),
    };
  }
  const bytes = form.bytesPerRow(
    k,
    classesOf(model, options.task).length,
    examples.payloadLength / examples.size,
  );
  checkAnswerSize(rows.count, bytes);
  const training = await trainingSetOf(examples, call.signal);
  const assessor = assessed
    ? await (await SEAMS.doubt!.load(call.signal)).assessorFor(run, training)
    : undefined;
  const { result, receive, receiveWinner, countTies } = form.open(
    training,
    options,
    queries,
    assessor,
  );
  if (k === 0) {
    const empty = new BatchWriter(1, 0, 0).finish();
    await inBlocks(rows.count, bytes, call, (start, end) => {
      for (let query = start; query < end; query++) receive(query, empty, 0);
    });
  } else if (rows.count > 0) {
    const radius = form.listsNeighbors || assessor ? undefined : (options.maxDistance ?? undefined);
    await search(assessor ? { ...run, options: { ...options, k: assessor.width } } : run, {
      queries: rows,
      radius,
      countTies,
      receive,
      receiveWinner,
      receiveCost: bytes / 8,
    });
  }
  return result;
}

export async function predict<T>(run: Run, input: Input, form: AnswerForm<T>): Promise<T> {
  return answer(run, await queriesOf(run, input), form);
}

export function predictLabels(run: Run, input: Input): Promise<(Label | null)[]> {
  return predict(run, input, asLabels);
}

export async function predictProbabilities(run: Run, input: Input): Promise<number[][]> {
  if (TASKS[run.options.task].numeric) throw modelError('noClasses');
  return predict(run, input, asProbabilities);
}

export function classifyAll(run: Run, input: Input): Promise<Classification[]> {
  return predict(run, input, asClassifications);
}

/** Also gives the row of numbers that was classified. */
export async function classify(
  run: Run,
  input: Input,
): Promise<{ row: FeatureRows; result: Classification }> {
  const queries = await queriesOf(run, input);
  const row = queries.rows;
  if (row.count !== 1) throw modelError('notOneRow', { rows: row.count });
  return { row, result: (await answer(run, queries, asClassifications))[0] };
}
