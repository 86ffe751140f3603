/** Chooses k and the scaling by a grid search on a sample. docs/accuracy.md describes the method. */
import { subProgress, type CallOptions } from '../../core/call.js';
import type { Examples } from '../../dataset/examples.js';
import { METRICS } from '../../metrics/metrics.js';
import type { Scale } from '../../transforms/scalers.js';
import type { Model } from '../model.js';
import type { InForce, Requested } from '../options.js';
import { checkExamples } from '../run.js';
import { checkDomain } from '../domain.js';
import { transformOf } from '../space.js';
import { TASKS } from '../tasks.js';
import { learnerFor, SMALL_SAMPLE } from './learn-weights.js';
import { sampleOf } from './sample.js';
import { inForce, type SelectedParameters } from './selection.js';
import { Trial, type Outcome } from './trial.js';

/** The values of k that `auto` and `tune` try. */
export const K_GRID = [1, 2, 3, 4, 5, 7, 9, 11, 15, 19, 25, 33, 45, 61];

/** Ranks and weights cost time for each column, so `auto` does not try them on more than this. */
const MAX_LEARNED_COLUMNS = 4096;

/** By how many standard errors a scaling must lead the unscaled distances. No scaling of six rows can. */
const clearLead = (rows: number): number => 1 + 12 / rows;

/** By how many standard errors a k must lead those that let every class win. */
const OUTVOTING_LEAD = 2;

function ksToTry(sample: Examples, { task }: InForce): number[] {
  return K_GRID.filter(
    (k) => k === 1 || (k <= sample.size / 3 && (TASKS[task].worthTrying?.(k, sample) ?? true)),
  );
}

function scalesToTry(sample: Examples, { metric }: InForce): Scale[] {
  if (METRICS[metric].domain) return ['none'];
  if (sample.dimensions > MAX_LEARNED_COLUMNS) return ['none', 'standard'];
  // With rows enough, learning finds whatever a plain scaling would.
  return sample.size > SMALL_SAMPLE ? ['none', 'learned'] : ['none', 'standard', 'rank', 'learned'];
}

type Candidate = Outcome & { scale: Scale };

function leastLoss<Item extends Outcome>(trial: Trial, items: Item[]): Item {
  return items.reduce((best, item) =>
    trial.mean(item.losses) < trial.mean(best.losses) ? item : best,
  );
}

/** A k that would outvote a small class is taken only where it is clearly better on the others. */
function bestK(trial: Trial, outcomes: Outcome[], examples: Examples, options: InForce): Outcome {
  const best = leastLoss(trial, outcomes);
  const fair = outcomes.filter(
    ({ k }) => !TASKS[options.task].outvotedClass?.(examples, { ...options, k }),
  );
  if (fair.length === 0) return best;
  const bestFair = leastLoss(trial, fair);
  return trial.lead(best.errors, bestFair.errors) > OUTVOTING_LEAD ? best : bestFair;
}

/** The first stays unless another is clearly better. Learned weights had only part of the rows, so they win a close call. */
function bestScale(trial: Trial, [plain, ...others]: Candidate[]): Candidate {
  const better = others.filter(
    (each) =>
      trial.lead(each.losses, plain.losses) > clearLead(trial.queries.length) &&
      trial.mean(each.errors) <= trial.mean(plain.errors),
  );
  const leader = leastLoss(trial, better.length > 0 ? better : [plain]);
  return (
    better.find(
      ({ scale, losses }) => scale === 'learned' && trial.lead(leader.losses, losses) < 1,
    ) ?? leader
  );
}

/** The best k under each scaling. */
async function tryScales(
  examples: Examples,
  sample: Examples,
  requested: Requested,
  options: InForce,
  scales: Scale[],
  call: CallOptions,
): Promise<[Trial, Candidate[]]> {
  const ks =
    requested.k === 'auto'
      ? ksToTry(sample, options)
      : [Math.max(1, Math.min(options.k, sample.size - 1))];
  const trial = new Trial(sample, options);
  const candidates: Candidate[] = [];
  for (const [i, scale] of scales.entries()) {
    const outcomes = trial.outcomes(ks);
    if (scale === 'learned') {
      await learnerFor(examples, options).crossValidate(
        trial,
        outcomes,
        subProgress(call, 0.1 * i, 1),
      );
    } else if (sample.size > 1) {
      const transform = await transformOf({ examples: sample }, { ...options, scale }, call.signal);
      await trial.run(transform, outcomes, subProgress(call, 0.1 * i, 0.1 * (i + 1)));
    }
    candidates.push({ ...bestK(trial, outcomes, examples, options), scale });
  }
  return [trial, candidates];
}

export async function selectParameters(
  { examples, task }: Model,
  requested: Requested,
  call: CallOptions,
): Promise<SelectedParameters> {
  const model = { examples, task };
  const options = inForce(requested, model);
  checkExamples(model, { ...options, k: 1 });
  await checkDomain(examples, options, call.signal);
  if (requested.k !== 'auto' && requested.scale === 'learned') {
    return { learned: await learnerFor(examples, options).learn(call) };
  }

  const sample = await sampleOf(examples, call.signal);
  const scales = requested.scale === 'auto' ? scalesToTry(sample, options) : [options.scale];
  const choose = async (
    under: InForce,
    among: Scale[],
    from: number,
    to: number,
  ): Promise<Candidate> =>
    bestScale(
      ...(await tryScales(examples, sample, requested, under, among, subProgress(call, from, to))),
    );
  if (options.maxDistance !== null && scales.length > 1) {
    // That distance is in the features' own units, so the scalings are compared without it, and only for a warning.
    const { scale } = await choose({ ...options, maxDistance: null }, scales, 0, 0.9);
    const { k } = await choose(options, ['none'], 0.9, 1);
    return { k, scale: 'none', ...(scale !== 'none' && { scalingWouldHelp: true }) };
  }
  const { k, scale } = await choose(options, scales, 0, 0.75);
  const learned =
    scale === 'learned'
      ? await learnerFor(examples, options).learn(subProgress(call, 0.75, 1), sample)
      : undefined;
  return { k, scale, learned };
}
