/** The entry point of a model's worker on a page with no bundler. A worker has no import map, so it is told where Transformers.js is. */
import { serveModel } from './serve-model.js';

serveModel((url) => import(/* @vite-ignore */ url!));
