import { KnnClassifierElement } from './element/element.js';

export * from './core.js';
export { KnnClassifierElement };
export { registerLocale } from './locales/registry.js';
export type { Formats } from './locales/formats.js';
export type { Locale, Messages } from './locales/messages.js';
export type { KnnEventDetails, KnnEventMap } from './element/state/events.js';
export type { KnnClassifierProps } from './element/props.js';

// A page may load the script twice, and a content script has no registry at all.
if (globalThis.customElements && !customElements.get('knn-classifier')) {
  customElements.define('knn-classifier', KnnClassifierElement);
}
