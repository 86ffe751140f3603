import type { CallOptions } from '../../base/call.js';
import { checkFileSize, MAX_MODEL_BYTES } from '../../base/limits.js';
import { fitRows } from '../fit.js';
import type { Model } from '../model.js';
import { readOptions, savedOptions } from '../options.js';
import type { Purpose } from '../vote/tasks.js';
import { importModel } from './importers.js';
import { fileError } from './messages.js';
import { readModel } from './model-file.js';
import { isModelFile } from './signature.js';

export { writeModel } from './model-file.js';

export type ModelSource = Uint8Array | ArrayBuffer | Blob;

async function bytesOf(source: ModelSource): Promise<Uint8Array> {
  if (source instanceof Blob) {
    checkFileSize(source.size, MAX_MODEL_BYTES);
    return new Uint8Array(await source.arrayBuffer());
  }
  if (ArrayBuffer.isView(source)) {
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  }
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  throw fileError('invalidModelSource', { value: source });
}

async function readForeign(bytes: Uint8Array, call: CallOptions): Promise<Model> {
  const { rows, labels, options } = importModel(bytes);
  const { examples } = (await fitRows(rows, labels, 'classification', call)).model;
  return { examples, options: savedOptions(readOptions(options)) };
}

/** Opens a file of ours or of another library. One for another purpose is refused. `auto` takes any that has labels. */
export async function loadModel(
  source: ModelSource,
  purpose: Purpose | 'auto',
  call: CallOptions,
): Promise<Model> {
  const bytes = await bytesOf(source);
  const model = await (isModelFile(bytes) ? readModel : readForeign)(bytes, call);
  const { task = 'classification' } = model;
  if (purpose === 'auto' ? task === 'search' : task !== purpose) {
    throw fileError('wrongTask', { task });
  }
  return model;
}
