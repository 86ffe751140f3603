/** The form of answer for a whole file: a verdict for each row, without its neighbours. */
import type { Warning } from '../base/error.js';
import { deciding, hasDoubt, type AnswerForm } from './answers.js';
import type { Verdict } from './vote/voters.js';

export const asVerdicts: AnswerForm<{ verdicts: Verdict[]; warningsOf(row: number): Warning[] }> = {
  bytesPerRow: (_, classes) => (classes > 0 ? 64 : 128),
  warns: true,
  isAssessed: hasDoubt,
  open(...opening) {
    const [, , queries, assessor] = opening;
    const verdicts: Verdict[] = [];
    const warningsOf = (row: number): Warning[] => [
      ...queries.warningsOf(row),
      ...(assessor?.warningsOf?.(verdicts[row]) ?? []),
    ];
    return {
      result: { verdicts, warningsOf },
      ...deciding(opening, (verdict) => verdicts.push(verdict)),
    };
  },
};
