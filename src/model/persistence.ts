import { knnError } from '../errors/error.js';
import { checkFileSize, MAX_MODEL_BYTES } from '../errors/limits.js';
import { isModelFile } from '../table/readers/model-signature.js';
import { subProgress, type CallOptions } from '../tasks/call.js';
import { Examples } from './examples.js';
import { importModel } from './importers.js';
import { readLabels, readRows } from './input.js';
import { Model } from './model.js';
import { readModelFile, writeModelFile } from './model-file.js';
import { answerOptions, DEFAULTS, readOptions, type AnswerOptions } from './options.js';

export type ModelSource = Uint8Array | ArrayBuffer | Blob;

export async function saveModel(
  model: Model,
  options: AnswerOptions,
  call: CallOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  const { corpus, ids, labels, nextId } = await model.examples.compact(call.signal);
  const { groups } = corpus;
  return writeModelFile(
    {
      rows: corpus,
      ids,
      groups,
      labels,
      nextId,
      options: { ...answerOptions(options) },
      encoding: model.encoder,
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

/** A file's contents pass the same checks as a caller's input. */
export async function loadModel(
  source: ModelSource,
  call: CallOptions,
): Promise<{ model: Model; options: AnswerOptions }> {
  const bytes = await bytesOf(source);
  const complete = (options: object): AnswerOptions =>
    answerOptions({ ...DEFAULTS, ...readOptions(options) });
  if (!isModelFile(bytes)) {
    const imported = importModel(bytes);
    const rows = await readRows(imported.rows, 0, call);
    const examples = await Examples.numbered(
      rows,
      await readLabels(imported.labels, rows.count),
      0,
      call.signal,
    );
    return { model: new Model(examples), options: complete(imported.options) };
  }
  const { rows, ids, groups, labels, nextId, options, encoding } = await readModelFile(
    bytes,
    subProgress(call, 0, 0.5),
  );
  const examples =
    rows.count === 0
      ? Examples.empty(nextId)
      : await Examples.of(
          await readRows(rows, 0, subProgress(call, 0.5, 1)),
          (row) => labels[groups[row]],
          ids,
          nextId,
          call.signal,
        );
  return { model: new Model(examples, encoding), options: complete(options) };
}
