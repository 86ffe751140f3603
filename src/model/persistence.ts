import { fileError } from '../errors/file-errors.js';
import { checkFileSize, MAX_MODEL_BYTES } from '../errors/limits.js';
import { isModelFile } from '../table/readers/model-signature.js';
import { subProgress, type CallOptions } from '../tasks/call.js';
import { Examples } from './examples.js';
import { fitRows } from './fitting.js';
import { importModel } from './importers.js';
import { readRows } from './input.js';
import type { Contents, Model } from './model.js';
import { readModelFile, writeModelFile } from './model-file.js';
import { answerOptions, readOptions, type AnswerOptions } from './options.js';

export type ModelSource = Uint8Array | ArrayBuffer | Blob;

export async function saveModel(
  { examples, encoder }: Contents,
  options: Partial<AnswerOptions>,
  call: CallOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  const all = await examples.all(call.signal);
  return writeModelFile(
    { ...all, nextId: examples.nextId, options: answerOptions(options), encoder },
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
  throw fileError('invalidModelSource', { value: source });
}

/** A file's contents pass the same checks as a caller's input. */
export async function loadModel(source: ModelSource, call: CallOptions): Promise<Model> {
  const bytes = await bytesOf(source);
  if (!isModelFile(bytes)) {
    const { rows, labels, options } = importModel(bytes);
    return { ...(await fitRows(rows, labels, call)), options: answerOptions(readOptions(options)) };
  }
  const saved = await readModelFile(bytes, subProgress(call, 0, 0.5));
  const rows = await readRows(saved.rows.count > 0 ? saved.rows : [], 0, subProgress(call, 0.5, 1));
  return {
    examples: await Examples.of({ ...saved, rows }, saved.nextId, call.signal),
    encoder: saved.encoder,
    options: answerOptions(readOptions(saved.options)),
  };
}
