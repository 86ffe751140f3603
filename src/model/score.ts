/** The method `score`. */
import { asLabels, labelling, type AnswerForm } from './answers.js';
import { readLabels, type Labels } from './input/read-labels.js';
import type { Label } from './label.js';
import { modelError } from './messages.js';
import { answer, queriesOf } from './prediction.js';
import type { Run } from './run.js';
import type { Input } from './seams.js';
import { tallyFor } from './vote/tallies.js';
import { checkTargets, TASKS } from './vote/tasks.js';

/** The task's main score, against each query's true label. */
function asScore(actual: (query: number) => Label): AnswerForm<() => number> {
  return {
    bytesPerRow: () => 0,
    isAssessed: asLabels.isAssessed,
    open(...opening) {
      const { task } = opening[1];
      const [counted, { rankings }] = [tallyFor(task), TASKS[task]];
      return {
        result: () => (counted.scores() as Record<string, number>)[rankings[0]],
        ...labelling(opening, (label, query) => counted.add(actual(query), label)),
      };
    },
  };
}

export async function score(run: Run, input: Input, given: Labels): Promise<number> {
  const queries = await queriesOf(run, input);
  const { labels, codes } = await readLabels(given, queries.rows.count, run.call.signal);
  if (queries.rows.count === 0) throw modelError('nothingToScore');
  checkTargets(labels, run.options.task);
  return (
    await answer(
      run,
      queries,
      asScore((query) => labels[codes[query]]),
    )
  )();
}
