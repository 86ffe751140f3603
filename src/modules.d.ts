/** The compiled scan kernels, as base64 by variant. Built by `scripts/kernels-plugin.ts`. */
declare module 'virtual:kernels' {
  const binaries: Record<string, string>;
  export default binaries;
}
