/** Hashes of 32 bits, as signed integers. Saved models depend on their values. */

export function hashStep(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

export function hashText(seed: number, text: string, start = 0, end = text.length): number {
  let hash = hashStep(seed, 0x2545f491);
  for (let i = start; i < end; i++) hash = hashStep(hash, text.charCodeAt(i));
  return hashStep(hash, end - start);
}
