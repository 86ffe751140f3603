/** Keeps the oracle's answers, which take longer to find than a route's and are the same for every route. */
import crc32 from 'crc-32';

const answers = new Map();

/** `inputs` must hold, as JSON, all that `compute` depends on. */
export function remember(inputs, compute) {
  const key = JSON.stringify(inputs);
  if (!answers.has(key)) answers.set(key, compute());
  return answers.get(key);
}

/** Stands for a list of rows among the inputs. */
export function checksum(rows) {
  const add = (sum, row) => crc32.buf(new Uint8Array(new Float64Array(row).buffer), sum);
  return [rows.length, rows.reduce(add, 0)];
}
