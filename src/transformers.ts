/** `knn-classifier/transformers`: an embedder on Transformers.js. */
import type { Pipeline, Tensor } from '@huggingface/transformers';
import { checkKeys } from './base/check-options.js';
import { knnError } from './base/error.js';
import { yieldIfDue } from './base/scheduling.js';
import type { Pixels } from './features/pictures/plugin.js';
import type { Embedder } from './model/options.js';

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
  /** Hears what Transformers.js says of the model's download. */
  onDownload?: (progress: { status: string; file?: string; progress?: number }) => void;
}

/** `model` is a name on the Hugging Face hub, or a folder. Nothing is loaded until the first input is embedded. */
export function transformersEmbedder(model: string, options: TransformersOptions = {}): Embedder {
  if (typeof model !== 'string' || !model) {
    throw knnError('invalidOption', { name: 'model', value: model, expected: 'modelName' });
  }
  checkKeys(options, ['id', 'dtype', 'device', 'revision', 'pooling', 'prefix', 'onDownload']);
  const { id, dtype, device, revision, pooling = 'mean', prefix = '', onDownload } = options;
  const variant = [revision, dtype, pooling !== 'mean' && pooling, prefix].filter(Boolean);
  const loading = new Map<string, Promise<Pipeline>>();

  /** A download that failed is tried again by the next call. */
  async function pipelineFor(task: string): Promise<Pipeline> {
    const { pipeline } = await import('@huggingface/transformers');
    // Unless it is told, it takes full precision for pictures, as an exported model has no other.
    const precision = dtype ?? (task === 'feature-extraction' ? 'q8' : 'fp32');
    if (!loading.has(task)) {
      loading.set(
        task,
        pipeline(task, model, {
          dtype: precision,
          device,
          revision,
          progress_callback: onDownload,
        }),
      );
    }
    return loading.get(task)!.catch((error: unknown) => {
      loading.delete(task);
      throw error;
    });
  }

  async function embedText(text: string): Promise<Float32Array> {
    const extract = await pipelineFor('feature-extraction');
    return (await extract(prefix + text, { pooling, normalize: true })).data;
  }

  async function embedPicture({ data, width, height }: Pixels): Promise<Float32Array> {
    const { RawImage } = await import('@huggingface/transformers');
    const extract = await pipelineFor('image-feature-extraction');
    return pooled(await extract(new RawImage(data, width, height, 4).rgb()));
  }

  return {
    id: id ?? [model, ...variant].join(' '),
    async embed(inputs, { signal }) {
      const vectors: Float32Array[] = [];
      // One at a time: under quantised weights, an input's vector would depend on the rest of its batch.
      for (const input of inputs) {
        await yieldIfDue(signal);
        vectors.push(await (typeof input === 'string' ? embedText(input) : embedPicture(input)));
      }
      return vectors;
    },
  };
}

/** One unit vector: a transformer's class token, or the mean of each channel of a convolutional network. */
function pooled({ data, dims }: Tensor): Float32Array {
  const area = dims.length === 4 ? dims[2] * dims[3] : 1;
  const vector = Float32Array.from({ length: dims.length === 4 ? dims[1] : dims.at(-1)! }, (_, j) =>
    data.subarray(j * area, (j + 1) * area).reduce((a, b) => a + b),
  );
  const length = Math.hypot(...vector) || 1;
  return vector.map((value) => value / length);
}
