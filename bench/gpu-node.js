/** The GPU part of the benchmark with no browser, through Dawn's `webgpu` package. */
import { create } from 'webgpu';
import { fashion } from './datasets.js';
import { importEntry } from './entries.js';
import { gpuWorkload } from './page/gpu-check.js';
import { reportGpu } from './suites/gpu.js';

const { KnnClassifier } = await importEntry('knn-classifier/core');
reportGpu(await gpuWorkload(KnnClassifier, fashion(), create([])));
