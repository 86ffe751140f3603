export const TEXTBOOK = [
  [
    [2, 3],
    [5, 4],
    [9, 6],
    [4, 7],
    [8, 1],
    [7, 2],
  ],
  [1, 1, 0, 1, 0, 0],
];

export async function fetchText(path) {
  return (await fetch(path)).text();
}

export function flat({ gaussian }, count, dimensions) {
  return { data: Float32Array.from({ length: count * dimensions }, gaussian), dimensions };
}
