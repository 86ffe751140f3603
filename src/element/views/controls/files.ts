import { html, nothing, type TemplateResult } from 'lit';
import type { ControlStrings } from '../../../locales/en/controls.js';
import { ignoreFailure, type FeatureHost } from '../../host.js';

/** Long enough for the browser to have started reading the file. */
const REVOKE_AFTER_MS = 60_000;

export function saveAs(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_AFTER_MS);
}

export function saveButton(t: ControlStrings, host: FeatureHost): TemplateResult {
  const save = async (): Promise<void> => saveAs(new Blob([await host.save()]), 'model.knn');
  return html`<button @click=${() => ignoreFailure(save())}>${t.saveModel}</button>`;
}

interface Picker {
  name: string;
  primary?: boolean;
  multiple?: boolean;
  folders?: boolean;
  accept?: string;
}

/** A button that opens the browser's file dialog. */
export function filesButton(
  text: string,
  { name, primary, multiple, folders, accept }: Picker,
  onFiles: (files: File[]) => void,
): TemplateResult {
  const onChange = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    if (input.files?.length) onFiles([...input.files]);
    // Choosing the same file again, once it is mended, must count as a change.
    input.value = '';
  };
  const open = (event: Event): void =>
    ((event.currentTarget as Element).nextElementSibling as HTMLInputElement).click();
  return html`<button class=${primary ? 'primary' : ''} @click=${open}>${text}</button
    ><input
      type="file"
      name=${name}
      hidden
      accept=${accept ?? nothing}
      ?multiple=${multiple}
      ?webkitdirectory=${folders}
      @change=${onChange}
    />`;
}

/** A field that takes a copied range of a spreadsheet as a file. Unlike a button, it needs no permission. */
export function pasteField(
  t: ControlStrings,
  text: string,
  onFile: (file: File) => void,
): TemplateResult {
  const onPaste = (event: ClipboardEvent): void => {
    event.preventDefault();
    event.stopPropagation();
    const cells = event.clipboardData!.getData('text/plain');
    const file = cells ? new File([cells], t.pasted) : event.clipboardData!.files[0];
    if (file) onFile(file);
  };
  return html`<input
    type="text"
    class="paste"
    inputmode="none"
    autocomplete="off"
    aria-label=${text}
    placeholder=${text}
    title=${t.pasteHelp}
    @paste=${onPaste}
    @input=${(event: Event) => ((event.target as HTMLInputElement).value = '')}
  />`;
}
