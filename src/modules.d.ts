/** The compiled kernels, as base64 by variant. Built by `scripts/kernels-plugin.ts`. */
declare module 'virtual:kernels' {
  const loaders: Record<string, () => Promise<{ default: string }>>;
  export default loaders;
}

/** The KD-tree's kernels as plain JavaScript. Each call makes an instance. */
declare module 'virtual:kernels/plain-tree' {
  export default function instantiate(imports: WebAssembly.Imports): WebAssembly.Exports;
}
