import type { ErrorCode, ErrorValues } from '../base/error.js';
import type { ReasonTexts } from '../search/planner/reasons.js';
import type { englishControls } from './en/controls.js';
import type { englishElement } from './en/element.js';
import type { englishPanel } from './en/panel.js';
import type { Formats } from './formats.js';
import type { englishPictures } from './en/pictures.js';

export type ErrorTranslations = { [Code in ErrorCode]: (values: ErrorValues<Code>) => string };

/** English has no table of these, as errors and plans bring their own words. */
export interface Rewordings {
  errors: ErrorTranslations;
  /** The clauses of `backendReason`, which are joined as they are. */
  reasons: ReasonTexts;
}

/** All that a language can say. */
export type Messages = typeof englishElement &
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
