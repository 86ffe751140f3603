/** Teaches classes from the picture on show, from recordings and from files. */
import { html, nothing, svg, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import type { Pixels } from '../../../features/pictures/plugin.js';
import type { PictureStrings } from '../../../locales/en/pictures.js';
import type { Label } from '../../../model/label.js';
import { ignoreFailure } from '../../host.js';
import { typedLabel } from '../controls/fields.js';
import { labelText, symbolOf, type Palette } from '../symbols.js';
import { View } from '../view.js';
import { Cards, type Card } from './cards.js';
import { classesOfPaths, type Filing } from './folder-classes.js';
import { looseFiles, pickedFolders, type Filed } from './folders.js';
import { Intake } from './intake.js';
import { painted, pickButton } from './parts.js';
import { Stage, type Source } from './stage.js';

/** A recording takes a frame this often, and ends by itself with this many. */
const RECORDING = { everyMs: 100, frames: 100 };

const SHOWN_CARDS = 100;
const MORE_PICTURES = 60;

const labelOf = ({ next, label }: Card): Label => next ?? label;

export class Teacher extends View {
  readonly stage = new Stage(this, (frame) => this.#onFrame(frame));
  readonly #cards = new Cards();
  readonly #intake = new Intake(this);
  #recording?: { card: Card; frames: Pixels[]; due: number };
  #storageKey?: string;

  /** With no frame, the camera has stopped. */
  #onFrame(frame?: Pixels): void {
    const recording = this.#recording;
    if (recording && frame && performance.now() >= recording.due) {
      recording.due = performance.now() + RECORDING.everyMs;
      recording.frames.push(frame);
    }
    if (!frame || recording?.frames.length === RECORDING.frames) this.#release();
  }

  /** Adds files to the class whose card holds `target`. Gives whether there is one. */
  addTo(target: Element | null | undefined, files: Filed[]): boolean {
    const views = [...this.host.renderRoot.querySelectorAll('.card')];
    const card = this.#cards.list[views.findIndex((view) => view.contains(target ?? null))];
    if (card) this.#addFiles(card, files);
    return !!card;
  }

  addFolders(filed: Filed[]): void {
    const labelsOf = (paths: string[]): Filing<Label> => {
      const palette = this.#palette;
      const isClass = (name: string): boolean =>
        palette.classes.includes(typedLabel(name, palette));
      const { classes, doubt } = classesOfPaths(paths, isClass);
      return { classes: classes.map((name) => name && typedLabel(name, palette)), doubt };
    };
    ignoreFailure(this.#intake.add(filed, labelsOf).then((any) => any && this.#dropEmptyCards()));
  }

  /** `slotted` says that the page has its own input. */
  render(t: PictureStrings, sources: readonly Source[], slotted: boolean): TemplateResult {
    const [session, cards] = [this.session, this.#cards];
    const { storageKey } = session.attributes;
    if (storageKey !== this.#storageKey) cards.list = [];
    this.#storageKey = storageKey;
    cards.follow(session);
    if (cards.list.length === 0 && !session.loading) [0, 1].forEach(() => cards.add(t.newClass));
    const [palette, takesFiles] = [this.#palette, sources.includes('files')];
    const records = !slotted && this.stage.source === 'camera';
    const view = (card: Card): TemplateResult => this.#card(t, card, palette, records, takesFiles);
    const hidden = cards.list.length - SHOWN_CARDS;
    return html`<div part="classes" class="classes">
      <p class="heading">${t.classesTitle}</p>
      ${this.#intake.render(t)}
      <div class="cards">${repeat(cards.list.slice(0, SHOWN_CARDS), (card) => card, view)}</div>
      <div class="actions">
        ${hidden > 0 ? html`<span class="hint">${t.more(hidden)}</span>` : html`<button @click=${() => this.#addCard(t)}>${t.addClass}</button>`}
        ${takesFiles ? pickButton(t.addFolders, 'folders', (files) => this.addFolders(pickedFolders(files))) : undefined}
      </div>
    </div>`;
  }

  /** `records` says that the card records the camera, in place of adding the picture on show. */
  #card(
    t: PictureStrings,
    card: Card,
    palette: Palette,
    records: boolean,
    takesFiles: boolean,
  ): TemplateResult {
    const { label, pictures, shown } = card;
    const { picture, texts } = this.query.row;
    const name = labelText(label, palette);
    const { colour, shape } = symbolOf(label, palette);
    const onName = (event: Event): void => {
      const input = event.target as HTMLInputElement;
      if (input.value.trim()) this.#rename(card, typedLabel(input.value.trim(), palette));
      else input.value = name;
    };
    const showMore = (): void => {
      card.shown += MORE_PICTURES;
      this.redraw();
    };
    const strip = (): TemplateResult =>
      html`<div class="strip">
        ${pictures
          .slice(-shown)
          .reverse()
          .map(([id, text], i) => {
            const title = t.removePicture(pictures.length - i, name);
            return html`<button
              aria-label=${title}
              title=${title}
              @click=${() => ignoreFailure(this.session.remove(id))}
            >
              ${painted(text)}
            </button>`;
          })}
      </div>`;
    return html`<div part="card" class="card" role="group" aria-label=${name}>
      <div class="card-head">
        <svg class="symbol ${colour}" viewBox="-7 -7 14 14" aria-hidden="true">
          ${svg`<path d=${shape}></path>`}
        </svg>
        <input type="text" dir="auto" aria-label=${t.className} .value=${name} @change=${onName} />
        <span class="hint">${t.pictureCount(pictures.length)}</span>
        <button
          class="close"
          aria-label=${t.removeClass(name)}
          title=${t.removeClass(name)}
          @click=${() => this.#remove(card)}
        >
          ×
        </button>
      </div>
      ${guard([pictures, shown, name, t.language], strip)}
      <div class="actions">
        ${records ? this.#recordButton(t, card) : html`<button aria-disabled=${!(picture ?? texts)} @click=${() => this.#addShown(card)}>${t.addShown}</button>`}
        ${takesFiles ? pickButton(t.addFiles, 'pictures', (files) => this.#addFiles(card, looseFiles(files))) : nothing}
        ${pictures.length > shown ? html`<button class="link" @click=${showMore}>${t.morePictures}</button>` : nothing}
      </div>
    </div>`;
  }

  /** A click that comes with no press, as from a screen reader, takes one frame. */
  #recordButton(t: PictureStrings, card: Card): TemplateResult {
    const [ready, recording] = [this.stage.camera.on, this.#recording];
    const hold = (held: boolean): void => (held ? this.#hold(card) : this.#release());
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== ' ' && event.key !== 'Enter') return;
      event.preventDefault();
      if (!event.repeat) hold(event.type === 'keydown');
    };
    const onPress = (event: PointerEvent): void => {
      if (event.button !== 0) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      hold(true);
    };
    return html`<button
      class="record ${ready ? 'primary' : ''}"
      aria-disabled=${!ready}
      @pointerdown=${onPress}
      @lostpointercapture=${() => hold(false)}
      @blur=${() => hold(false)}
      @keydown=${onKey}
      @keyup=${onKey}
      @click=${({ detail }: MouseEvent) => detail === 0 && this.#addShown(card)}
      @contextmenu=${(event: Event) => event.preventDefault()}
    >
      ${recording?.card === card ? t.recording(recording.frames.length) : t.record}
    </button>`;
  }

  /** A class with no examples yet gets the symbol that it is likely to have. */
  get #palette(): Palette {
    const { scene } = this.query;
    const labels = this.#cards.list.map(({ label }) => label);
    return { classes: labels, slots: [...new Set([...(scene?.slots ?? []), ...labels])] };
  }

  async #addCard(t: PictureStrings): Promise<void> {
    this.#cards.add(t.newClass);
    this.redraw();
    await this.host.updateComplete;
    const name = this.host.renderRoot.querySelector<HTMLInputElement>('.card:last-child input');
    name?.focus();
    name?.select();
  }

  #dropEmptyCards(): void {
    const cards = this.#cards;
    cards.follow(this.session);
    cards.list = cards.list.filter(({ pictures }) => pictures.length > 0);
    this.redraw();
  }

  #addFiles(card: Card, files: Filed[]): void {
    ignoreFailure(
      this.#intake.add(files, (paths) => ({ classes: paths.map(() => labelOf(card)) })),
    );
  }

  #addShown(card: Card): void {
    const { row } = this.query;
    if (!row.picture && !row.texts) return;
    const adding = this.session.add(row.picture ?? row, [labelOf(card)]);
    ignoreFailure(adding.then(() => this.query.row === row && this.stage.taught()));
  }

  #hold(card: Card): void {
    const { picture } = this.query.row;
    if (this.#recording || !this.stage.camera.on) return;
    this.#recording = { card, frames: [], due: 0 };
    if (picture) this.#onFrame(picture);
  }

  /** A recording is one edit, and one group. */
  #release(): void {
    if (!this.#recording) return;
    const { card, frames } = this.#recording;
    this.#recording = undefined;
    const group = crypto.getRandomValues(new Uint32Array(2)).join('-');
    if (frames.length > 0) ignoreFailure(this.session.add(frames, labelOf(card), { group }));
    this.redraw();
  }

  /** A name that another class has joins the two. */
  #rename(card: Card, label: Label): void {
    const cards = this.#cards;
    if (card.pictures.length > 0) {
      card.next = label;
      const ids = card.pictures.map(([id]) => id);
      this.session.relabel(ids, label).catch(() => (card.next = undefined));
    } else if (cards.list.some((each) => each !== card && each.label === label)) cards.drop(card);
    else card.label = label;
    this.redraw();
  }

  #remove(card: Card): void {
    card.kept = false;
    if (card.pictures.length > 0) ignoreFailure(this.session.removeClass(labelOf(card)));
    else this.#cards.drop(card);
    this.redraw();
  }
}
