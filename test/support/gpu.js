/** Wraps the browser's real WebGPU, to watch it and to make it fail. */

export function watchedGpu({ provider = navigator.gpu, limits, hardware = false, onDevice } = {}) {
  const seen = {
    devices: [],
    destroyed: 0,
    dispatches: 0,
    kernels: new Set(),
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
    wrap(device, 'createComputePipelineAsync', (_, { compute }) =>
      seen.kernels.add(compute.entryPoint),
    );
    wrap(
      device.queue,
      'writeBuffer',
      (_, _buffer, _offset, data, _from, length) =>
        (seen.bytesWritten += 4 * (length ?? data.length)),
    );
    wrap(device, 'createBuffer', (buffer) => {
      seen.buffers.add(buffer);
      wrap(buffer, 'destroy', () => seen.buffers.delete(buffer));
      wrap(buffer, 'mapAsync', (_, _mode, _offset, size) => (seen.bytesRead += size));
    });
    wrap(device, 'createCommandEncoder', (encoder) =>
      wrap(encoder, 'beginComputePass', (pass) =>
        wrap(pass, 'dispatchWorkgroups', () => seen.dispatches++),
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
    async requestAdapter(options) {
      const adapter = await provider.requestAdapter(options);
      return {
        info: hardware ? { vendor: 'test', isFallbackAdapter: false } : { isFallbackAdapter: true },
        requestDevice: async () => watch(await adapter.requestDevice()),
      };
    },
  };
  return { gpu, seen };
}
