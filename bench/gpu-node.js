/** The GPU part of the benchmark with no browser, through Dawn's `webgpu` package. */
import { create } from 'webgpu';
import { KnnClassifier } from '../dist/lib/core.js';
import { fashion } from './datasets.js';
import { gpuWorkload } from './page/gpu-check.js';
import { reportGpu } from './suites/gpu.js';

reportGpu(await gpuWorkload(KnnClassifier, fashion(), create([])));
