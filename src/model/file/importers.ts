/** The saved models of other libraries. Their values are checked afterwards, like any other rows. */
import { checkFileSize, MAX_TEXT_BYTES } from '../../base/limits.js';
import type { Label } from '../label.js';
import { fileError } from './messages.js';

export interface ImportedModel {
  rows: number[][];
  labels: Label[];
  options: object;
}

interface Ml5File {
  dataset: Record<string, { shape?: unknown; label?: Label } | null>;
  /** One per key of `dataset`, each keyed by flat row-major index. */
  tensors: (Record<number, number> | null)[];
}

interface MlKnnNode {
  obj?: unknown;
  left?: MlKnnNode | null;
  right?: MlKnnNode | null;
}

interface MlKnnFile {
  kdTree: MlKnnNode;
  k?: number;
  isEuclidean?: boolean;
}

/** ml5 stores no k, and classifies with 3 unless told otherwise. */
const ML5_K = 3;

function readMl5({ dataset, tensors }: Ml5File): ImportedModel {
  const rows: number[][] = [];
  const labels: Label[] = [];
  Object.entries(dataset).forEach(([key, entry], i) => {
    const values = Object.values(tensors[i] ?? {});
    const [count, width] = Array.isArray(entry?.shape) ? (entry.shape as number[]) : [];
    if (
      !Number.isInteger(count) ||
      !Number.isInteger(width) ||
      width < 1 ||
      count * width !== values.length
    ) {
      throw fileError('damagedMl5Model', { key, length: values.length });
    }
    for (let row = 0; row < count; row++) {
      rows.push(values.slice(row * width, (row + 1) * width));
      labels.push(entry?.label ?? (/^\d+$/.test(key) ? Number(key) : key));
    }
  });
  if (rows.length === 0) throw fileError('emptyMl5Model');
  return { rows, labels, options: { metric: 'cosine', k: Math.min(ML5_K, rows.length) } };
}

function readMlKnn({ kdTree, k, isEuclidean }: MlKnnFile): ImportedModel {
  if (isEuclidean === false) {
    throw fileError('customMetric');
  }
  const rows: number[][] = [];
  const labels: Label[] = [];
  for (const pending = [kdTree]; pending.length > 0;) {
    const { obj, left, right } = pending.pop()!;
    if (!Array.isArray(obj)) {
      throw fileError('damagedMlKnnModel');
    }
    rows.push(obj.slice(0, -1) as number[]);
    labels.push(obj.at(-1) as Label);
    for (const child of [right, left]) if (child) pending.push(child);
  }
  return { rows, labels, options: { k } };
}

export function importModel(bytes: Uint8Array): ImportedModel {
  checkFileSize(bytes.length, MAX_TEXT_BYTES);
  let file: Partial<Ml5File & MlKnnFile> | undefined;
  try {
    file = JSON.parse(new TextDecoder().decode(bytes)) as Ml5File;
  } catch {
    // Whatever else it is, the message below fits.
  }
  if (file?.dataset instanceof Object && Array.isArray(file.tensors)) {
    return readMl5(file as Ml5File);
  }
  if (file?.kdTree instanceof Object) return readMlKnn(file as MlKnnFile);
  throw fileError('notModel');
}
