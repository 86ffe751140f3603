/** The public types of `knn-classifier/transformers`. */
import type { Embedder } from '../model/options.js';

/** What Transformers.js says of a file that it loads. */
export interface DownloadProgress {
  status: string;
  file?: string;
  /** In percent. */
  progress?: number;
  /** In bytes. */
  loaded?: number;
  total?: number;
}

export interface TransformersOptions {
  /** What a saved model calls it. By default it is the model's name, with any of `dtype`, `revision`, `pooling` and `prefix` that you set. */
  id?: string;
  /** The precision of the weights. It is `q8` for texts and `fp32` for pictures unless you say, in browsers and in Node alike. */
  dtype?: string;
  /** Where it runs, such as `webgpu`. */
  device?: string;
  /** A branch or a commit of the model. */
  revision?: string;
  /** How a text's tokens become one vector. It is `mean` unless you say. */
  pooling?: 'mean' | 'cls' | 'last_token';
  /** Put before every text, for a model that expects one, such as `query: `. */
  prefix?: string;
  /** Hears of the download of the model's files, and of the runtime's. */
  onDownload?: (progress: DownloadProgress) => void;
}

export type TransformersEmbedder = (model: string, options?: TransformersOptions) => Embedder;
