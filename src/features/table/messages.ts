/** What is wrong or doubtful in a table. */
import { lazyErrorMaker, type Warning } from '../../base/error.js';
import { lazy } from '../../base/lazy.js';
import type { Message } from '../../base/wording.js';
import type { ERRORS } from './error-texts.js';
import type { Note } from './notes.js';
import type { WARNINGS } from './warning-texts.js';

export const tableError = lazyErrorMaker(lazy(() => import('./error-texts.js')));

/** A warning that has no words yet. */
export type Doubt = Message<typeof WARNINGS> | Warning;

/** What has been decided about a table so far. */
export interface Findings {
  notes: Note[];
  warnings: Doubt[];
}

export function addFindings(findings: Findings, { notes, warnings }: Findings): void {
  // There may be too many notes to spread.
  for (const each of notes) findings.notes.push(each);
  findings.warnings.push(...warnings);
}

export function doubtOf<Code extends keyof typeof WARNINGS>(
  code: Code,
  ...[values]: Parameters<(typeof WARNINGS)[Code]>
): Doubt {
  return { code, values: values ?? {} } as Doubt;
}

const loadWarnings = lazy(() => import('./warning-texts.js'));

export async function warningsFor(doubts: Doubt[], signal?: AbortSignal): Promise<Warning[]> {
  return doubts.length > 0 ? doubts.map((await loadWarnings(signal)).withWords) : [];
}

declare module '../../base/error.js' {
  interface ErrorTexts extends Readonly<typeof ERRORS> {}
  interface WarningTexts extends Readonly<typeof WARNINGS> {}
}
