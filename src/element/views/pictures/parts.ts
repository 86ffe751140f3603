import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { ref } from 'lit/directives/ref.js';
import type { Pixels } from '../../../features/pictures/plugin.js';
import { readThumbnail } from '../../../features/pictures/thumbnail.js';
import { filesButton } from '../controls/files.js';

/** On a canvas, as a page's policy may forbid a data URL, and a browser would cache every one. */
export function painted(picture: Pixels | string, description?: string): unknown {
  const paint = (canvas?: Element): void => {
    const pixels = canvas && (typeof picture === 'string' ? readThumbnail(picture) : picture);
    if (!pixels) return;
    const { data, width, height } = pixels;
    Object.assign(canvas as HTMLCanvasElement, { width, height })
      .getContext('2d', { willReadFrequently: true })!
      .putImageData(new ImageData(new Uint8ClampedArray(data), width, height), 0, 0);
  };
  return guard(
    [picture, description],
    () =>
      html`<canvas
        role=${description ? 'img' : nothing}
        aria-label=${description ?? nothing}
        ${ref(paint)}
      ></canvas>`,
  );
}

export function pickButton(
  text: string,
  name: 'picture' | 'pictures' | 'folders',
  onFiles: (files: File[]) => void,
): TemplateResult {
  const folders = name === 'folders';
  return filesButton(
    text,
    { name, folders, multiple: name !== 'picture', accept: folders ? undefined : 'image/*' },
    onFiles,
  );
}
