/** Embedders on Transformers.js. */
import { checkKeys } from '../base/check-options.js';
import { knnError } from '../base/error.js';
import { yieldIfDue } from '../base/scheduling.js';
import { PRETRAINED_EDITION } from '../features/embedder/plugin.js';
import { announceChange, pretrained } from '../features/embedder/pretrained.js';
import type { Embedder } from '../model/options.js';
import type { Platform } from './in-worker.js';
import type { Weights } from './model.js';
import type { TransformersEmbedder } from './options.js';
import { Runner } from './runner.js';

/** Gives `transformersEmbedder`, and from then on the option `embedder` takes a model's name. */
export function installEmbedders(platform: Platform): TransformersEmbedder {
  /** Embedders of the same weights share them, however often a page makes one. */
  const runners = new Map<string, Runner>();

  function runnerOf(weights: Weights): Runner {
    const key = JSON.stringify(weights);
    if (!runners.has(key)) runners.set(key, new Runner(platform, weights));
    return runners.get(key)!;
  }

  const transformersEmbedder: TransformersEmbedder = (name, options = {}): Embedder => {
    if (typeof name !== 'string' || !name) {
      throw knnError('invalidOption', { name: 'model', value: name, expected: 'modelName' });
    }
    checkKeys(options, ['id', 'dtype', 'device', 'revision', 'pooling', 'prefix', 'onDownload']);
    const { dtype, device, revision, pooling = 'mean', prefix = '', onDownload } = options;
    const variant = [revision, dtype, pooling !== 'mean' && pooling, prefix].filter(Boolean);
    const id = options.id ?? [name, ...variant].join(' ');
    return {
      id,
      edition: PRETRAINED_EDITION,
      async embed(inputs, { signal, edition } = {}) {
        const vectors: Float32Array[] = [];
        // One at a time: under quantised weights, an input's vector would depend on the rest of its batch.
        for (const input of inputs) {
          await yieldIfDue(signal);
          const isText = typeof input === 'string';
          const runner = runnerOf({
            task: isText ? 'feature-extraction' : 'image-feature-extraction',
            name,
            // Pictures take full precision, as an exported model has no other.
            dtype: dtype ?? (isText ? 'q8' : 'fp32'),
            device,
            revision,
          });
          const reading = { pooling, prefix, edition };
          vectors.push(await runner.embed(input, { id, reading, onDownload, signal }));
        }
        return vectors;
      },
    };
  };
  pretrained().embedderOf = transformersEmbedder;
  announceChange();
  return transformersEmbedder;
}
