/** Chooses k and the scaling by trying them on a sample. docs/accuracy.md describes the method. */
import { chosenFor, inForce, type Chosen, type Questions } from './selection.js';
import { scalingOf } from '../space.js';
import { dimensionsOf, type Contents, type Model } from '../model.js';
import type { InForce, Requested, Scale } from '../options.js';
import { subProgress, type CallOptions } from '../../core/call.js';
import { classFactors } from '../classification/class-weights.js';
import { requireExamples, requirePlaces } from '../run.js';
import { SMALL_SAMPLE, tryLearning } from './learn-weights.js';
import { sampleOf } from './sample.js';
import { Trial, type Outcome } from './trial.js';

/** An even k adds nothing to a vote but ties. */
const USUAL_KS = [1, 2, 3, 4, 5, 7, 9, 11, 15, 19, 25, 33, 45, 61];

/** Ranks and weights cost time for each column, so `auto` does not try them on more than this. */
const MAX_LEARNED_COLUMNS = 4096;

/** By how many standard errors a scaling must lead the unscaled distances. No scaling of six rows can. */
const clearLead = (rows: number): number => 1 + 12 / rows;

function ksToTry({ examples }: Contents, { task }: InForce): number[] {
  const regression = task === 'regression';
  const most = Math.min(
    examples.size / 3,
    regression ? Infinity : Math.max(...examples.classSizes()),
  );
  return USUAL_KS.filter((k) => k === 1 || (k <= most && (regression || k % 2 === 1)));
}

function scalesToTry(sample: Contents, { maxDistance, metric }: InForce): Scale[] {
  // A distance that the user has set is in the table's own units.
  if (maxDistance !== null || metric === 'haversine') return ['none'];
  if (dimensionsOf(sample) > MAX_LEARNED_COLUMNS) return ['none', 'standard'];
  // With rows enough, learning finds whatever a plain scaling would.
  return sample.examples.size > SMALL_SAMPLE
    ? ['none', 'learned']
    : ['none', 'standard', 'rank', 'learned'];
}

type Tried = Outcome & { scale: Scale };

function leastLoss<Item extends Outcome>(trial: Trial, items: Item[]): Item {
  return items.reduce((best, item) =>
    trial.mean(item.losses) < trial.mean(best.losses) ? item : best,
  );
}

/** The first stays unless another is clearly better. Learned weights had only part of the rows, so they win a close call. */
function bestOf(trial: Trial, [plain, ...others]: Tried[]): Tried {
  const better = others.filter(
    (each) =>
      trial.lead(each.losses, plain.losses) > clearLead(trial.queries.length) &&
      trial.score(each) >= trial.score(plain),
  );
  const leader = leastLoss(trial, better.length > 0 ? better : [plain]);
  return (
    better.find(
      ({ scale, losses }) => scale === 'learned' && trial.lead(leader.losses, losses) < 1,
    ) ?? leader
  );
}

export async function choose(
  model: Model,
  requested: Requested,
  questions: Questions,
  call: CallOptions,
): Promise<Chosen> {
  const { signal } = call;
  const options = inForce(requested, model);
  requireExamples(model, { ...options, k: 1 });
  if (options.task === 'classification') classFactors(model.examples, options.classWeights);
  await requirePlaces(model, options, signal);
  const sample = await sampleOf(model, signal);
  const { size } = sample.examples;
  const ks = questions.k ? ksToTry(sample, options) : [Math.max(1, Math.min(options.k, size - 1))];
  const scales = questions.scale ? scalesToTry(sample, options) : [options.scale];
  const trial = new Trial(sample.examples, options);

  let finishLearning: Awaited<ReturnType<typeof tryLearning>> | undefined;
  const tried: Tried[] = [];
  for (const [i, scale] of scales.entries()) {
    const outcomes = trial.outcomes(ks);
    if (scale === 'learned') {
      finishLearning = await tryLearning(
        sample,
        options,
        trial,
        outcomes,
        subProgress(call, 0.1 * i, 0.75),
      );
    } else if (size > 1) {
      const scaling = await scalingOf(sample, { ...options, scale }, signal);
      await trial.run(scaling, outcomes, subProgress(call, 0.1 * i, 0.1 * (i + 1)));
    }
    tried.push({ ...leastLoss(trial, outcomes), scale });
  }

  const best = bestOf(trial, tried);
  const learns = best.scale === 'learned' && (questions.scale || questions.learned);
  const before = chosenFor(requested, model);
  return {
    task: options.task,
    k: questions.k ? best.k : before.k,
    scale: questions.scale ? best.scale : before.scale,
    learned: learns ? await finishLearning!(subProgress(call, 0.75, 1)) : before.learned,
    evidence: {
      ...trial.evidence(best, best.scale),
      unscaled: scales.length > 1 ? trial.score(tried[0]) : undefined,
    },
  };
}
