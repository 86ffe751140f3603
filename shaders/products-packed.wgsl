// The dot products of four rows' words with a query's, where each word is four signed bytes.
requires packed_4x8_integer_dot_product;

const PACKED = true;

alias Products = vec4i;

fn products(rows: vec4u, query: u32) -> Products {
  return vec4i(
    dot4I8Packed(rows.x, query),
    dot4I8Packed(rows.y, query),
    dot4I8Packed(rows.z, query),
    dot4I8Packed(rows.w, query),
  );
}
