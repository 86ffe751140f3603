/** The high first byte keeps a model from passing as text, as in PNG. */
export const MAGIC = [0x89, 0x4b, 0x4e, 0x4e];

export function isModelFile(bytes: Uint8Array): boolean {
  return MAGIC.every((byte, i) => bytes[i] === byte);
}

/** Whether a file that starts with these bytes is a saved model, ours or a peer's, and no table. */
export function looksLikeModel(head: Uint8Array): boolean {
  return (
    isModelFile(head) ||
    /^\s*\{\s*"(dataset"\s*:\s*\{|tensors"\s*:\s*\[|kdTree"|name"\s*:\s*"KNN"\s*,\s*"kdTree")/.test(
      new TextDecoder().decode(head),
    )
  );
}
