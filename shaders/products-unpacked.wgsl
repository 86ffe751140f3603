// As products-packed.wgsl, where the packed dot product is missing or slow.
// A sum of up to 1,024 such products is exact in float32.
const PACKED = false;

alias Products = vec4f;

fn products(rows: vec4u, query: u32) -> Products {
  let codes = vec4f(bitcast<vec4i>(vec4u(query) << vec4u(24u, 16u, 8u, 0u)) >> vec4u(24u));
  return coordinate(rows, 0u) * codes.x + coordinate(rows, 1u) * codes.y
    + coordinate(rows, 2u) * codes.z + coordinate(rows, 3u) * codes.w;
}
