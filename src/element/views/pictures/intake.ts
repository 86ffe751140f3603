/** Adds all that can be read of some files, and names the rest. */
import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { pictureError } from '../../../features/pictures/messages.js';
import { findUnreadable } from '../../../features/pictures/read-pictures.js';
import type { PictureStrings } from '../../../locales/en/pictures.js';
import type { Label } from '../../../model/label.js';
import { errorText } from '../status.js';
import { View } from '../view.js';
import type { Filing } from './folder-classes.js';
import type { Filed } from './folders.js';

type Skipped = { path: string; reason: Error | 'notPicture' | 'noClass' };

/** Pictures for which a system may know no type. */
const PICTURE_NAME = /\.(hei[cf]|avif|jxl|tiff?|jpe?g|png|webp|dng|cr[23]|nef|arw)$/i;

const looksLikePicture = ({ file }: Filed): boolean =>
  file.type.startsWith('image/') || PICTURE_NAME.test(file.name);

export class Intake extends View {
  /** What the latest files lacked. It shows until the examples change again. */
  #outcome?: { skipped: Skipped[]; added: number; version: number } & Pick<Filing<Label>, 'doubt'>;

  /** `labelsOf` gives each picture's label by its path, if it has one. Resolves to whether any was added. */
  async add(all: Filed[], labelsOf: (paths: string[]) => Filing<Label>): Promise<boolean> {
    const { session } = this;
    this.#outcome = undefined;
    // A file with no type is tried, as only its contents can tell.
    const tried = all.filter((each) => !each.file.type || looksLikePicture(each));
    const failures = await session.read(
      'add',
      {},
      ({ model, options: { embedder }, call }) =>
        findUnreadable(model.examples, tried, { ...call, embedder }),
      false,
    );
    // A picture that cannot be read still tells how the folders are laid out.
    const pictures = tried.filter((each) => looksLikePicture(each) || !failures.has(each.file));
    const { classes: labels, doubt } = labelsOf(pictures.map(({ path }) => path));
    const labelOf = new Map(pictures.map((each, i) => [each, labels[i]]));
    const [added, skipped]: [Filed[], Skipped[]] = [[], []];
    for (const each of all) {
      const reason = labelOf.has(each)
        ? (failures.get(each.file) ?? (labelOf.get(each) === undefined && 'noClass'))
        : 'notPicture';
      if (reason) skipped.push({ path: each.path, reason });
      else added.push(each);
    }
    if (added.length > 0) {
      await session.add(
        added.map(({ file }) => file),
        added.map((each) => labelOf.get(each)!),
      );
    } else if (pictures.length === 0 && all.every(({ path }) => path.includes('/'))) {
      session.report(pictureError('noPictures'));
    }
    this.#outcome = { skipped, doubt, added: added.length, version: session.examplesVersion };
    this.redraw();
    return added.length > 0;
  }

  render(t: PictureStrings): unknown {
    if (this.#outcome?.version !== this.session.examplesVersion) return nothing;
    const { skipped, added, doubt } = this.#outcome;
    return [
      doubt &&
        html`<div part="notice" class="warnings skipped" role="status">
          ${t.outerFolders(doubt.taken, doubt.inner)}
        </div>`,
      skipped.length > 0 ? this.#renderSkipped(t, skipped, added) : nothing,
    ];
  }

  #renderSkipped(t: PictureStrings, skipped: Skipped[], added: number): TemplateResult {
    const line = ({ path, reason }: Skipped): unknown =>
      typeof reason === 'string' ? t[reason](path) : errorText(t, reason);
    return html`<div part="notice" class="warnings skipped">
      <strong role="status">${t.skippedFiles(added, skipped.length)}</strong>
      <ul tabindex="0">
        ${guard([skipped, t.language], () => skipped.map((each) => html`<li>${line(each)}</li>`))}
      </ul>
    </div>`;
  }
}
