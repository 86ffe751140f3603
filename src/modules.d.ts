/** The compiled kernels, as base64 by variant. Built by `scripts/kernels-plugin.ts`. */
declare module 'virtual:kernels' {
  const loaders: Record<string, () => Promise<{ default: string }>>;
  export default loaders;
}

/** The kernels of the KD-tree or of training, as plain JavaScript. Each call makes an instance. */
declare module 'virtual:kernels/plain-*' {
  export default function instantiate(imports: WebAssembly.Imports): WebAssembly.Exports;
}

/** What is used of Transformers.js. It is an optional peer of 475 MB, which building does without. */
declare module '@huggingface/transformers' {
  export interface Tensor {
    data: Float32Array;
    dims: number[];
  }
  export class RawImage {
    constructor(
      data: Uint8ClampedArray | Uint8Array,
      width: number,
      height: number,
      channels: number,
    );
    rgb(): RawImage;
  }
  export interface Pipeline {
    (input: string | RawImage, options?: object): Promise<Tensor>;
    tokenizer: { model_max_length?: number; encode(text: string): number[] };
    processor(images: RawImage[]): Promise<{ pixel_values: Tensor }>;
    model: {
      (inputs: object): Promise<Record<string, Tensor | undefined>>;
      config: { max_position_embeddings?: number };
    };
  }
  export const env: Record<string, unknown> & {
    fetch?: typeof fetch;
    backends: { onnx: { wasm: { wasmPaths?: string | Record<string, string | URL> } } };
  };
  export function pipeline(task: string, model: string, options: object): Promise<Pipeline>;
}
