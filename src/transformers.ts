/** `knn-classifier/transformers`: an embedder on Transformers.js. */
import type { FeatureExtractionPipeline } from '@huggingface/transformers';
import type { Embedder } from './dataset/embedder.js';
import { checkKeys } from './core/check-options.js';
import { knnError } from './core/error.js';
import { yieldIfDue } from './core/scheduling.js';

export interface TransformersOptions {
  /** What a saved model calls it. By default it is the model's name, with any of `dtype`, `revision`, `pooling` and `prefix` that you set. */
  id?: string;
  /** The precision of the weights. It is `q8` unless you say, in browsers and in Node alike. */
  dtype?: string;
  /** Where it runs, such as `webgpu`. */
  device?: string;
  /** A branch or a commit of the model. */
  revision?: string;
  /** How a text's tokens become one vector. It is `mean` unless you say. */
  pooling?: 'mean' | 'cls' | 'last_token';
  /** Put before every text, for a model that expects one, such as `query: `. */
  prefix?: string;
  /** Hears what Transformers.js says of the model's download. */
  onDownload?: (progress: { status: string; file?: string; progress?: number }) => void;
}

/** `model` is a name on the Hugging Face hub, or a folder. Nothing is loaded until the first text is embedded. */
export function transformersEmbedder(model: string, options: TransformersOptions = {}): Embedder {
  if (typeof model !== 'string' || !model) {
    throw knnError('invalidOption', { name: 'model', value: model, expected: 'modelName' });
  }
  checkKeys(options, ['id', 'dtype', 'device', 'revision', 'pooling', 'prefix', 'onDownload']);
  const { id, dtype = 'q8', device, revision, pooling = 'mean', prefix = '', onDownload } = options;
  const variant = [revision, dtype !== 'q8' && dtype, pooling !== 'mean' && pooling, prefix].filter(
    Boolean,
  );
  let loading: Promise<FeatureExtractionPipeline> | undefined;

  async function load(): Promise<FeatureExtractionPipeline> {
    const { pipeline } = await import('@huggingface/transformers');
    return pipeline('feature-extraction', model, {
      dtype,
      device,
      revision,
      progress_callback: onDownload,
    });
  }

  return {
    id: id ?? [model, ...variant].join(' '),
    async embed(inputs, { signal }) {
      // A download that failed is tried again by the next call.
      const extract = await (loading ??= load()).catch((error: unknown) => {
        loading = undefined;
        throw error;
      });
      const vectors: Float32Array[] = [];
      // One at a time: under quantised weights, a text's vector would depend on the rest of its batch.
      for (const text of inputs) {
        await yieldIfDue(signal);
        vectors.push((await extract(prefix + text, { pooling, normalize: true })).data);
      }
      return vectors;
    },
  };
}
