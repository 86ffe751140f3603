/** Wraps the browser's real WebGPU, to watch it and to make it fail. */

export function watchedGpu({
  provider = navigator.gpu,
  limits,
  hardware = false,
  packedDot = true,
  delay,
  onDevice,
} = {}) {
  const seen = {
    devices: [],
    destroyed: 0,
    dispatches: 0,
    kernels: new Set(),
    /** The shaders' `FORMAT`: 0 for float32, 1 for codes, and more for bits. */
    formats: new Set(),
    adapters: 0,
    reads: 0,
    /** The workgroups of the largest dispatch, and of the latest. */
    largest: 0,
    latest: 0,
    bytesRead: 0,
    bytesWritten: 0,
    buffers: new Set(),
  };
  const wrap = (target, name, after) => {
    const original = target[name].bind(target);
    target[name] = (...args) => {
      const result = original(...args);
      after(result, ...args);
      return result;
    };
  };
  function watch(device) {
    seen.devices.push(device);
    wrap(device, 'destroy', () => seen.destroyed++);
    wrap(device, 'createComputePipelineAsync', (_, { compute }) => {
      seen.kernels.add(compute.entryPoint);
      if (compute.constants) seen.formats.add(compute.constants.FORMAT);
    });
    wrap(
      device.queue,
      'writeBuffer',
      (_, _buffer, _offset, data) => (seen.bytesWritten += data.byteLength),
    );
    wrap(device, 'createBuffer', (buffer) => {
      seen.buffers.add(buffer);
      wrap(buffer, 'destroy', () => seen.buffers.delete(buffer));
      const map = buffer.mapAsync.bind(buffer);
      buffer.mapAsync = async (mode, offset, size) => {
        seen.reads++;
        seen.bytesRead += size;
        await map(mode, offset, size);
        const wait = typeof delay === 'function' ? delay() : delay;
        if (wait) await new Promise((resolve) => setTimeout(resolve, wait));
      };
    });
    wrap(device, 'createCommandEncoder', (encoder) =>
      wrap(encoder, 'beginComputePass', (pass) =>
        wrap(pass, 'dispatchWorkgroups', (_, x, y) => {
          seen.dispatches++;
          seen.largest = Math.max(seen.largest, (seen.latest = x * y));
        }),
      ),
    );
    if (limits) {
      Object.defineProperty(device, 'limits', {
        value: { maxBufferSize: device.limits.maxBufferSize, ...limits },
      });
    }
    onDevice?.(device, seen.devices.length);
    return device;
  }
  const gpu = {
    wgslLanguageFeatures: packedDot ? provider.wgslLanguageFeatures : new Set(),
    async requestAdapter(options) {
      seen.adapters++;
      const adapter = await provider.requestAdapter(options);
      return {
        info: hardware ? { vendor: 'test', isFallbackAdapter: false } : { isFallbackAdapter: true },
        requestDevice: async () => watch(await adapter.requestDevice()),
      };
    },
  };
  return { gpu, seen };
}
