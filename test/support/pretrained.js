/** Transformers.js and models for it, served to a page in the place of their hosts. */
import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const MINILM = 'Xenova/all-MiniLM-L6-v2';
export const MINILM_FILES = [
  'config.json',
  'tokenizer.json',
  'tokenizer_config.json',
  'onnx/model_quantized.onnx',
];

/** What `npm install` takes. The packages' scripts would only fetch libraries for CUDA. */
export const transformers = (version = '4.3.2') => [
  `@huggingface/transformers@${version}`,
  '--ignore-scripts',
];

export const MODELS = fileURLToPath(new URL('../../build/models', import.meta.url));

/** Whole or not at all, as two test files may write it at once. */
function save(path, contents) {
  const file = join(MODELS, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(`${file}.${process.pid}`, contents);
  renameSync(`${file}.${process.pid}`, file);
}

/** Puts its 24 MB under `MODELS`, unless they are there. */
export async function fetchMiniLm() {
  for (const name of MINILM_FILES) {
    if (existsSync(join(MODELS, MINILM, name))) continue;
    const response = await fetch(`https://huggingface.co/${MINILM}/resolve/main/${name}`);
    if (!response.ok) throw new Error(`${response.url} gave ${response.status}.`);
    save(join(MINILM, name), Buffer.from(await response.arrayBuffer()));
  }
}

/**
 * Writes an image model for 32 × 32 pixels, whose 4 × 4 patches each give their mean colour. A `classToken` comes
 * before them, and is the greatest value of each channel. With `pooler`, that is also a second output.
 */
export function writeImageModel(app, name, { classToken = false, pooler = false }) {
  const { onnx } = createRequire(import.meta.url)(
    join(app, 'node_modules/onnxruntime-web/lib/onnxjs/ort-schema/protobuf/onnx.js'),
  );
  const node = (opType, input, output, attributes = {}) => ({
    opType,
    input,
    output: [output],
    attribute: Object.entries(attributes).map(([name, value]) =>
      Array.isArray(value) ? { name, type: 'INTS', ints: value } : { name, type: 'INT', i: value },
    ),
  });
  const floats = (name) => ({ name, type: { tensorType: { elemType: 1 } } });
  const graph = {
    name,
    input: [floats('pixel_values')],
    output: ['last_hidden_state', ...(pooler ? ['pooler_output'] : [])].map(floats),
    initializer: [{ name: 'shape', dataType: 7, dims: [3], int64Data: [1, 3, 16] }],
    node: [
      node('AveragePool', ['pixel_values'], 'grid', { kernel_shape: [8, 8], strides: [8, 8] }),
      node('Reshape', ['grid', 'shape'], 'channels'),
      node('Transpose', ['channels'], 'patches', { perm: [0, 2, 1] }),
      node('ReduceMax', ['patches'], 'token', { axes: [1] }),
      node('ReduceMax', ['patches'], 'pooler_output', { axes: [1], keepdims: 0 }),
      node('Concat', [...(classToken ? ['token'] : []), 'patches'], 'last_hidden_state', {
        axis: 1,
      }),
    ],
  };
  const model = onnx.ModelProto.fromObject({ irVersion: 8, opsetImport: [{ version: 13 }], graph });
  save(`${name}/onnx/model.onnx`, onnx.ModelProto.encode(model).finish());
  save(`${name}/config.json`, JSON.stringify({ model_type: 'swin' }));
  save(
    `${name}/preprocessor_config.json`,
    JSON.stringify({ image_processor_type: 'ViTImageProcessor', do_resize: true, size: 32 }),
  );
}

/** The file that stands for an address on the hub, or on the CDN of npm's packages. */
function fileFor(app, { host, pathname }) {
  return host === 'huggingface.co'
    ? join(MODELS, pathname.replace('/resolve/main', ''))
    : join(app, 'node_modules', pathname.replace(/^\/npm\/(.+?)@[^/]+/, '$1'));
}

/**
 * Answers a page's requests for those two hosts from `MODELS` and from what is installed in the folder `app`,
 * and refuses any other. Gives the list of addresses that were asked for.
 */
export async function standInForHosts(context, app) {
  const asked = [];
  await context.route(/^https:/, (route) => {
    const url = new URL(route.request().url());
    asked.push(url.href);
    if (!['huggingface.co', 'cdn.jsdelivr.net'].includes(url.host)) return route.abort();
    const path = fileFor(app, url);
    const headers = { 'access-control-allow-origin': '*' };
    return route.fulfill(existsSync(path) ? { path, headers } : { status: 404, headers });
  });
  return asked;
}

/** Two texts that share their first 700 words, and differ in their last 300. */
export const SAME_START = [
  'The parcel never came, and the courier lost it. ',
  'You charged my card twice, so refund the money. ',
].map((end) => 'Thank you for reading this long note of mine today. '.repeat(70) + end.repeat(33));
