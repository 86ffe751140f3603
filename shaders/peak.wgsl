// Multiplies and adds as fast as the GPU can. It compiles at once, where distances.wgsl may take a second.

@group(0) @binding(0) var<storage, read_write> values: array<vec4f, 128>;

// A workgroup does 2^18 terms.
@compute @workgroup_size(64)
fn peak(@builtin(local_invocation_index) index: u32) {
  let x = values[index];
  var a = x;
  var b = x + 1.0;
  for (var i = 0u; i < 256u; i++) {
    a = fma(fma(a, x, x), x, x);
    b = fma(fma(b, x, x), x, x);
  }
  values[64u + index] = a + b;
}
