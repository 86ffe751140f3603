/** Made-up pictures: shapes as pixels, and a film of them for Chromium's fake camera. */
import { writeFileSync } from 'node:fs';

const SHAPES = {
  disc: (x, y) => Math.hypot(x, y) < 0.3,
  cross: (x, y) => Math.min(Math.abs(x), Math.abs(y)) < 0.07,
  stripes: (x, y) => Math.floor(14 * (x + y + 1)) % 2 === 0,
};

/** Black on white, or with `clear` on nothing. `shift` moves it by that many hundredths. */
export function shape(name, shift = 0, { width = 64, height = 48, clear = false } = {}) {
  const data = new Uint8ClampedArray(4 * width * height);
  for (let i = 0; i < width * height; i++) {
    const inked = SHAPES[name](
      ((i % width) + 0.5) / width - 0.5 - shift / 100,
      (Math.floor(i / width) + 0.5) / height - 0.5,
    );
    data.fill(inked || clear ? 0 : 255, 4 * i, 4 * i + 3);
    data[4 * i + 3] = inked || !clear ? 255 : 0;
  }
  return { data, width, height };
}

/** A Y4M file of one shape that sways. Chromium reads it anew each time the camera starts. */
export function writeFilm(path, name) {
  const [width, height] = [320, 240];
  const frames = [0, 1, 2, 3, 2, 1].flatMap((shift) => [
    Buffer.from('FRAME\n'),
    Buffer.from(shape(name, shift, { width, height }).data.filter((_, i) => i % 4 === 0)),
    Buffer.alloc((width * height) / 2, 128),
  ]);
  writeFileSync(
    path,
    Buffer.concat([
      Buffer.from(`YUV4MPEG2 W${width} H${height} F30:1 Ip A1:1 C420jpeg\n`),
      ...frames,
    ]),
  );
}
