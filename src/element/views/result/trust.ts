/** The one line that says how far to trust the answer on show. */
import type { HeldOutScores } from '../../../features/doubt/plugin.js';
import type { ExplanationStrings } from '../../../locales/en/explanation.js';
import type { Classification } from '../../../model/answers.js';
import type { Scene } from '../../live-query.js';
import { labelText } from '../symbols.js';

/** It goes by this many held-out answers where it can. With under the least, it gives no figure. */
const LIKE_ANSWERS = 30;
const LEAST = 10;

/** Answers are alike within this share of the vote. A unanimous one is like no other. */
const MAX_GAP = 0.15;

const SHOWN_LABELS = 5;

/** Of the held-out answers that are nearest in confidence: their range of confidences, their number, and the share that was right. */
function likeAnswers(
  { agreement, errors }: HeldOutScores,
  confidence: number,
): [low: number, high: number, count: number, right: number] {
  const gaps = agreement.map((each) =>
    (each === 1) === (confidence === 1) ? Math.abs(each - confidence) : 1,
  );
  const reach = Math.min(MAX_GAP, gaps.toSorted()[Math.min(gaps.length, LIKE_ANSWERS) - 1]) + 1e-9;
  const rows = [...gaps.keys()].filter((row) => gaps[row] <= reach);
  const shares = rows.map((row) => agreement[row]);
  return [
    Math.min(...shares),
    Math.max(...shares),
    rows.length,
    rows.filter((row) => errors[row] === 0).length / rows.length,
  ];
}

export function trustLine(
  t: ExplanationStrings,
  { label, confidence, interval, set }: Classification,
  scene: Scene,
  heldOut?: HeldOutScores,
): string {
  if (label === null) return '';
  const coverage = t.percent(
    scene.options.coverage ?? 0,
    Number((scene.options.coverage! * 100) % 1 > 1e-6),
  );
  if (interval) return Number.isFinite(interval[0]) ? t.intervalHolds(coverage) : '';
  if (set) {
    const names = set.slice(0, SHOWN_LABELS).map((each) => labelText(each, scene));
    return t.setHolds(
      set.length > SHOWN_LABELS ? [...names, t.more(set.length - SHOWN_LABELS)] : names,
      coverage,
    );
  }
  if (!heldOut || heldOut.errors.length < LEAST) return '';
  const [low, high, count, right] = likeAnswers(heldOut, confidence);
  return count < LEAST
    ? t.fewAlike
    : t.wasRight(t.percent(low), t.percent(high), t.percent(right), count);
}
