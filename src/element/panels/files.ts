import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { hasCode } from '../../errors/error.js';
import type { ReadTableOptions } from '../../table/read.js';
import type { Strings } from '../locales/en.js';

const READINGS = {
  encoding: [
    'utf-8',
    'windows-1252',
    'windows-1250',
    'windows-1251',
    'gbk',
    'big5',
    'shift_jis',
    'euc-kr',
    'utf-16le',
  ],
  decimal: ['.', ','],
};

/** Long enough for the browser to have started reading the file. */
const REVOKE_AFTER_MS = 60_000;

export function saveAs(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_AFTER_MS);
}

/** A button that opens the browser's file dialog. */
export function fileButton(
  text: string,
  name: string,
  primary: boolean,
  onFile: (file: File) => void,
): TemplateResult {
  const onChange = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    if (input.files?.[0]) onFile(input.files[0]);
    // Choosing the same file again, once it is mended, must count as a change.
    input.value = '';
  };
  const open = (event: Event): void =>
    ((event.currentTarget as Element).nextElementSibling as HTMLInputElement).click();
  return html`<button class=${primary ? 'primary' : ''} @click=${open}>${text}</button
    ><input type="file" name=${name} hidden @change=${onChange} />`;
}

/** The way out that a refusal names, for a user who cannot set an attribute, and those already taken. */
export function readingChoices(
  t: Strings,
  error: Error,
  read: ReadTableOptions,
  onChoice: (read: ReadTableOptions) => void,
): TemplateResult[] {
  const named = {
    encoding: hasCode(error, 'wrongEncoding'),
    decimal: hasCode(error, 'ambiguousNumber'),
  };
  return (['encoding', 'decimal'] as const)
    .filter((name) => named[name] || read[name])
    .map((name) => {
      const onChange = (event: Event): void =>
        onChoice({ ...read, [name]: (event.target as HTMLSelectElement).value || undefined });
      const choices = name === 'decimal' ? ['', ...READINGS.decimal] : READINGS.encoding;
      const text = (choice: string): string =>
        name === 'encoding' ? choice : choice ? `1${choice}5` : t.choices.auto;
      return html`<label class="inline"
        >${t[name]}
        <select @change=${onChange}>
          ${choices.map((choice) => html`<option value=${choice} .selected=${live(choice === (read[name] ?? choices[0]))}>${text(choice)}</option>`)}
        </select>
      </label>`;
    });
}
