/** What the element says of a pretrained model. It loads when one is set. */
import { overlay } from '../messages.js';
import type { Strings } from './element.js';

export const englishEmbedder = {
  loadingModel: (loaded: string, total?: string) =>
    `Loading the model: ${loaded}${total ? ` of ${total}` : ''} MB`,
  preparingModel: 'Preparing the model…',
  embedderStopped: 'You stopped the embedder. Predictions here wait until it runs again.',
  resume: 'Resume',
};

export type EmbedderStrings = typeof englishEmbedder & Strings;

export function withEmbedder(strings: Strings): EmbedderStrings {
  return overlay(englishEmbedder, strings);
}
