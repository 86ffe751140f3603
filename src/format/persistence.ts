import { knnError } from '../core/error.js';
import { checkFileSize, MAX_MODEL_BYTES } from '../core/limits.js';
import { isModelFile } from '../table/readers/model-signature.js';
import { subProgress, type CallOptions } from '../core/call.js';
import { Examples } from '../dataset/examples.js';
import { fitRows } from '../learn/fit.js';
import { importModel } from './importers.js';
import { readRows } from '../dataset/read-rows.js';
import type { Contents, Model } from '../learn/model.js';
import { readModelFile, writeModelFile } from './model-file.js';
import { readOptions, savedOptions, type SavedOptions, type Purpose } from '../learn/options.js';

export type ModelSource = Uint8Array | ArrayBuffer | Blob;

export async function saveModel(
  { examples, encoder, gaps, origins, task, chosen }: Contents,
  options: Partial<SavedOptions>,
  call: CallOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  const all = await examples.all(call.signal);
  // With no rows and no schema, nothing says how wide a learned scaling is.
  const kept = examples.size > 0 || encoder ? chosen : undefined;
  return writeModelFile(
    {
      ...all,
      nextId: examples.nextId,
      options: savedOptions(options),
      encoder,
      gaps,
      origins,
      task,
      chosen: kept,
    },
    call,
  );
}

async function bytesOf(source: ModelSource): Promise<Uint8Array> {
  if (source instanceof Blob) {
    checkFileSize(source.size, MAX_MODEL_BYTES);
    return new Uint8Array(await source.arrayBuffer());
  }
  if (ArrayBuffer.isView(source)) {
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  }
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  throw knnError('invalidModelSource', { value: source });
}

async function read(bytes: Uint8Array, call: CallOptions): Promise<Model> {
  if (!isModelFile(bytes)) {
    const { rows, labels, options } = importModel(bytes);
    const { examples } = await fitRows(rows, labels, 'classification', call);
    return { examples, options: savedOptions(readOptions(options)) };
  }
  const { encoder, gaps, origins, task, chosen, ...saved } = await readModelFile(
    bytes,
    subProgress(call, 0, 0.5),
  );
  const rows = await readRows(saved.rows.count > 0 ? saved.rows : [], 0, subProgress(call, 0.5, 1));
  const examples = await Examples.of({ ...saved, rows }, saved.nextId, call.signal);
  return {
    examples,
    encoder,
    gaps,
    origins,
    task,
    chosen,
    options: savedOptions(readOptions(saved.options)),
  };
}

/** A file's contents pass the same checks as a caller's input. A model for another `task` is refused, and with none so is one without labels. */
export async function loadModel(
  source: ModelSource,
  call: CallOptions,
  task?: Purpose,
): Promise<Model> {
  const model = await read(await bytesOf(source), call);
  const { task: saved = 'classification' } = model;
  if (task ? task !== saved : saved === 'search') throw knnError('wrongTask', { task: saved });
  return model;
}
