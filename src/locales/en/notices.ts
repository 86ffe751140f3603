/** What the notices about the page's data say. It loads with them. */
import { counted, listed } from '../../base/wording.js';
import { overlay } from '../messages.js';
import type { Strings } from './element.js';

export const englishNotices = {
  stored: 'These are the examples stored in this browser, not the page’s own data.',
  discardStored: 'Discard them',
  dataChanged: (stored: boolean) =>
    `The page’s data has changed. These answers still come from the earlier version${stored ? ', stored in this browser' : ''}.`,
  additionsKept: (count: number) => `What you added (${counted(count, 'example')}) will be kept.`,
  additionsLost: (count: number) =>
    `Its columns no longer fit what you added (${counted(count, 'example')}).`,
  orphans: (values: string[]) =>
    `What you added still has ${listed(values)}, which the new data no longer has.`,
  correctionsKept: (count: number) =>
    `What you corrected (${counted(count, 'label')}) will be kept where the row is unchanged.`,
  correctionsLost: (count: number) =>
    `Its columns no longer fit what you corrected (${counted(count, 'label')}).`,
  removalsLost: (count: number) => `What you removed (${counted(count, 'example')}) may come back.`,
  useNewData: 'Use the new data',
  nowPageData: 'The page’s latest data now answers.',
  questions: {
    replace: 'This replaces the present examples, with what you added, corrected or removed.',
    discard:
      'This deletes the examples stored in this browser, and goes back to the page’s own data.',
  },
  answers: { replace: 'Replace', discard: 'Discard' },
  keep: 'Keep mine',
};

export type NoticeStrings = typeof englishNotices & Strings;

export function withNotices(strings: Strings): NoticeStrings {
  return overlay(englishNotices, strings);
}
