/** The compiled scan kernels, as base64 by variant. Built by `scripts/kernels-plugin.ts`. */
declare module 'virtual:kernels' {
  const loaders: Record<string, () => Promise<{ default: string }>>;
  export default loaders;
}
