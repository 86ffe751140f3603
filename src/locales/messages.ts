import type { ErrorCode, ErrorValues, WarningTexts } from '../base/error.js';
import { word } from '../base/wording.js';
import type { NoteTexts } from '../features/table/notes.js';
import type { ReasonTexts } from '../search/planner/reasons.js';
import type { englishControls } from './en/controls.js';
import type { englishElement } from './en/element.js';
import type { englishEmbedder } from './en/embedder.js';
import type { englishExplanation } from './en/explanation.js';
import type { englishLesson } from './en/lesson.js';
import type { englishNotices } from './en/notices.js';
import type { englishPanel } from './en/panel.js';
import type { englishPictures } from './en/pictures.js';
import type { Formats } from './formats.js';

export type ErrorTranslations = { [Code in ErrorCode]: (values: ErrorValues<Code>) => string };

/** English has no table of these, as each message brings its own words. */
export interface Rewordings {
  errors: ErrorTranslations;
  warnings: WarningTexts;
  notes: NoteTexts;
  /** The clauses of `backendReason`, which are joined as they are. */
  reasons: ReasonTexts;
}

/** All that a language can say. */
export type Messages = typeof englishElement &
  typeof englishEmbedder &
  typeof englishExplanation &
  typeof englishLesson &
  typeof englishNotices &
  typeof englishControls &
  typeof englishPanel &
  typeof englishPictures &
  Rewordings;

/** A language, as its file exports it. What it leaves out stays English. */
export type Locale = (formats: Formats) => {
  [Key in keyof Messages]?: Messages[Key] extends (...values: never[]) => unknown
    ? Messages[Key]
    : Partial<Messages[Key]>;
};

/** `own` in place of `base`, also within each group of strings. */
export function overlay<Base extends object, Own extends object>(base: Base, own: Own): Base & Own {
  const merged = { ...base, ...own } as Record<string, unknown>;
  for (const [key, group] of Object.entries(base)) {
    if (typeof group === 'object') merged[key] = { ...group, ...(merged[key] as object) };
  }
  return merged as Base & Own;
}

/** An error's or a warning's own English stands in where `texts` lack its code. */
export function reworded(message: { message: string }, texts?: object): string {
  return word(message, texts) ?? message.message;
}
