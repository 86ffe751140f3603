/** `knn-classifier/transformers-worker`: the entry point of a model's worker, for a bundler to build with Transformers.js. */
import { env, pipeline, RawImage } from '@huggingface/transformers';
import { serveModel } from './pretrained/serve-model.js';

serveModel(() => ({ env, pipeline, RawImage }));
