import { knnError } from '../base/error.js';
import { english, type Strings } from './en/element.js';
import { formatsFor } from './formats.js';
import { overlay, type Locale } from './messages.js';

type Loader = () => Promise<{ default: Locale }>;

/** By language tag in lower case. Each file in `languages` is one, and is named by its tag. */
const loaders = new Map(
  Object.entries(import.meta.glob<{ default: Locale }>('./languages/*.ts')).map(([path, load]) => [
    path.slice('./languages/'.length, -'.ts'.length).toLowerCase(),
    load,
  ]),
);

/** Called whenever a language is registered. */
export const localeListeners = new Set<() => void>();

/** Adds a language, or replaces one. `load` is called when an element needs it. */
export function registerLocale(tag: string, load: Loader): void {
  if (typeof load !== 'function') {
    throw knnError('invalidOption', { name: 'load', value: load, expected: 'function' });
  }
  loaders.set(Intl.getCanonicalLocales(tag)[0].toLowerCase(), load);
  localeListeners.forEach((listener) => listener());
}

/** For `de-CH` it takes `de-CH`, or else `de` with Swiss numbers. English stands in for what cannot be had. */
export async function stringsFor(tag: string): Promise<Strings> {
  const language = tag.replaceAll('_', '-');
  let known = language.toLowerCase();
  while (known && !loaders.has(known)) known = known.replace(/-?[^-]*$/, '');
  if (!known) return english;
  try {
    const formats = formatsFor(Intl.getCanonicalLocales(language)[0]);
    const { default: locale } = await loaders.get(known)!();
    return overlay({ ...english, ...formats, language }, locale(formats)) as Strings;
  } catch (error) {
    console.warn(`knn-classifier: the language "${tag}" did not load.`, error);
    return english;
  }
}
