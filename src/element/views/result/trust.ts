/** The one line that says how far to trust the answer on show. */
import { isBeyond } from '../../../features/doubt/assessor.js';
import type { Review } from '../../../features/validation/review.js';
import type { ExplanationStrings } from '../../../locales/en/explanation.js';
import type { Answer, Scene } from '../../live-query.js';
import { labelText } from '../symbols.js';

/** It goes by this many held-out answers where it can. With under the least, it gives no figure. */
const LIKE_ANSWERS = 100;
const LEAST = 10;

/** Answers are alike within half of their doubt, kept between these. A unanimous one is like no other. */
const GAPS = { least: 0.03, most: 0.15 };

const SHOWN_LABELS = 5;

/** Of the held-out answers that are nearest in confidence: their range of confidences, their number, and the share that was right. */
function likeAnswers(
  heldOut: NonNullable<Review['heldOut']>,
  confidence: number,
): [low: number, high: number, count: number, right: number] {
  const gaps = Float64Array.from(heldOut, ([each]) =>
    (each === 1) === (confidence === 1) ? Math.abs(each - confidence) : 1,
  );
  const widest = Math.min(GAPS.most, Math.max(GAPS.least, (1 - confidence) / 2));
  const reach = Math.min(widest, gaps.toSorted()[Math.min(gaps.length, LIKE_ANSWERS) - 1]) + 1e-9;
  const rows = [...gaps.keys()].filter((row) => gaps[row] <= reach);
  const shares = rows.map((row) => heldOut[row][0]);
  return [
    Math.min(...shares),
    Math.max(...shares),
    rows.length,
    rows.filter((row) => heldOut[row][1]).length / rows.length,
  ];
}

/** It says nothing of an answer that the held-out rows do not speak for: one beyond the examples, or of a call with its own k or filter. */
export function trustLine(
  t: ExplanationStrings,
  { result, passing, leftOut }: Answer,
  scene: Scene,
  { heldOut, score }: Review,
): string {
  const { label, confidence, interval, set, warnings, neighbors } = result;
  if (label === null || isBeyond(warnings) || (passing && leftOut === undefined)) return '';
  const { coverage = 0, k } = scene.options;
  // A trend may break any promise, so by time it says what was measured.
  const share = scene.byTime
    ? score && t.percent(score.coverage)
    : t.percent(coverage, Number((coverage * 100) % 1 > 1e-6));
  if (interval) {
    return share && interval.every(Number.isFinite) ? t.intervalHolds(share, scene.byTime) : '';
  }
  if (set) {
    const names = set.slice(0, SHOWN_LABELS).map((each) => labelText(each, scene));
    if (set.length > SHOWN_LABELS) names.push(t.more(set.length - SHOWN_LABELS));
    return share ? t.setHolds(names, share, scene.byTime) : '';
  }
  if (!heldOut || heldOut.length < LEAST || neighbors.length !== k) return '';
  const [low, high, count, right] = likeAnswers(heldOut, confidence);
  return count < LEAST
    ? t.fewAlike
    : t.wasRight(t.percent(low), t.percent(high), t.percent(right), count, !!scene.calibrated);
}
