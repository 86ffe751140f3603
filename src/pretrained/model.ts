/** A pretrained model on the thread that it runs on. */
import type * as Transformers from '@huggingface/transformers';
import type { Pixels } from '../features/pictures/plugin.js';
import type { DownloadProgress } from './options.js';
import { embedByFirstToken, embedPicture } from './pictures.js';
import { embedStart, embedText, type TextReading } from './texts.js';

export type Library = typeof Transformers;

/** Which weights to load, and where to run them. */
export interface Weights {
  task: 'feature-extraction' | 'image-feature-extraction';
  name: string;
  dtype: string;
  device?: string;
  revision?: string;
}

export type Hear = (progress: DownloadProgress) => void;

/** Edition 1 reads only a text's start, and takes a picture's first token. */
export type Reading = TextReading & { edition?: number };

export type Embed = (
  input: string | Pixels,
  reading: Reading,
  signal?: AbortSignal,
) => Promise<Float32Array>;

export async function loadModel(
  library: Library,
  { task, name, ...options }: Weights,
  hear: Hear,
): Promise<Embed> {
  const extract = await library.pipeline(task, name, { ...options, progress_callback: hear });
  return (input, reading, signal) =>
    typeof input === 'string'
      ? (reading.edition === 1 ? embedStart : embedText)(extract, input, reading, signal)
      : (reading.edition === 1 ? embedByFirstToken : embedPicture)(library, extract, input);
}
