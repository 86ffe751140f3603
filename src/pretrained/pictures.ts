/** One vector for a picture, from what an image model puts out. */
import type { Pipeline, Tensor } from '@huggingface/transformers';
import type { Pixels } from '../features/pictures/plugin.js';
import { resized } from '../features/pictures/resize.js';
import type { Library } from './model.js';
import { unit } from './unit.js';

/** A processor enlarges the shorter side to some hundred pixels, so the longer one is kept within this many times that. */
const MAX_ASPECT = 32;

const MAX_PATCH_SIDE = 64;

function imageOf({ RawImage }: Library, picture: Pixels): InstanceType<Library['RawImage']> {
  const longest = MAX_ASPECT * Math.min(picture.width, picture.height);
  const [width, height] = [picture.width, picture.height].map((side) => Math.min(side, longest));
  return width === picture.width && height === picture.height
    ? new RawImage(picture.data, width, height, 4).rgb()
    : new RawImage(new Uint8ClampedArray(resized(picture, width, height)), width, height, 3);
}

/** Whether a grid of square patches over the input has just this many. A class token would be one more. */
function areAllPatches(tokens: number, { dims: [, , height, width] }: Tensor): boolean {
  return Array.from({ length: MAX_PATCH_SIDE }, (_, i) => i + 1).some((side) =>
    [Math.floor, Math.ceil].some((round) => round(height / side) * round(width / side) === tokens),
  );
}

/** The mean of each channel of a convolutional network, or a transformer's first token. A lone vector stays as it is. */
function channelsOrFirstToken({ data, dims }: Tensor): Float32Array {
  const area = dims.length === 4 ? dims[2] * dims[3] : 1;
  return Float32Array.from({ length: dims.length === 4 ? dims[1] : dims.at(-1)! }, (_, j) =>
    data.subarray(j * area, (j + 1) * area).reduce((a, b) => a + b),
  );
}

function sumOfTokens({ data, dims: [, , width] }: Tensor): Float32Array {
  const sum = new Float32Array(width);
  data.forEach((value, i) => (sum[i % width] += value));
  return sum;
}

/** A unit vector that takes a transformer's first token for a class token, whether it is one or not. */
export async function embedByFirstToken(
  library: Library,
  extract: Pipeline,
  picture: Pixels,
): Promise<Float32Array> {
  return unit(channelsOrFirstToken(await extract(imageOf(library, picture))));
}

/** A unit vector: the model's pooled output, or in an export that lacks one its class token, or else the mean of its patches. */
export async function embedPicture(
  library: Library,
  { processor, model }: Pipeline,
  picture: Pixels,
): Promise<Float32Array> {
  const { pixel_values } = await processor([imageOf(library, picture)]);
  const all = await model({ pixel_values });
  const output = all.image_embeds ?? all.pooler_output ?? all.last_hidden_state ?? all.logits;
  if (!output) throw new Error(`the model has no known output among ${Object.keys(all)}`);
  const onlyPatches = output.dims.length === 3 && areAllPatches(output.dims[1], pixel_values);
  return unit(onlyPatches ? sumOfTokens(output) : channelsOrFirstToken(output));
}
