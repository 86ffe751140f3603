import { html, nothing, type TemplateResult } from 'lit';
import { isThumbnail } from '../../../pictures/thumbnail.js';
import { filesButton } from '../controls/files.js';

export function thumbnail(text: string, description = ''): TemplateResult | typeof nothing {
  return isThumbnail(text)
    ? html`<img src=${text} alt=${description} draggable="false" />`
    : nothing;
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
