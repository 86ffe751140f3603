import type { GpuProvider } from '../../types.js';

export type AdapterKind = 'hardware' | 'software' | 'none';

const kinds = new WeakMap<GpuProvider, Promise<AdapterKind>>();

export async function requestAdapter(gpu: GpuProvider): Promise<GPUAdapter | null> {
  return (await gpu.requestAdapter({ powerPreference: 'high-performance' })) as GPUAdapter | null;
}

/** Not every implementation flags its software rasteriser as a fallback, so names count too. */
function isSoftware({ info }: GPUAdapter): boolean {
  const names = [info?.vendor, info?.architecture, info?.device, info?.description].join();
  return (
    info?.isFallbackAdapter || /swiftshader|llvmpipe|lavapipe|basic render|\bwarp\b/i.test(names)
  );
}

export async function adapterKind(gpu: GpuProvider): Promise<AdapterKind> {
  if (!kinds.has(gpu)) {
    const asked = requestAdapter(gpu).then(
      (adapter): AdapterKind => (!adapter ? 'none' : isSoftware(adapter) ? 'software' : 'hardware'),
      (): AdapterKind => 'none',
    );
    kinds.set(gpu, asked);
  }
  return kinds.get(gpu)!;
}
