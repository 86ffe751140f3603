/** Teaches classes from the picture on show, from recordings and from files. */
import { html, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { pictureError } from '../../../features/pictures/messages.js';
import type { Pixels } from '../../../features/pictures/plugin.js';
import type { PictureStrings } from '../../../locales/en/pictures.js';
import type { Label } from '../../../model/label.js';
import { ignoreFailure } from '../../host.js';
import { typedLabel } from '../controls/fields.js';
import type { Palette } from '../symbols.js';
import { View } from '../view.js';
import { Cards, cardView, type Card } from './card-view.js';
import { pickedFolders, type Filed } from './folders.js';
import { pickButton } from './parts.js';
import { Stage, type Source } from './stage.js';

/** A recording takes a frame this often, and ends by itself with this many. */
const RECORDING = { everyMs: 100, frames: 100 };

const SHOWN_CARDS = 100;

const labelOf = ({ next, label }: Card): Label => next ?? label;

export class Teacher extends View {
  readonly stage = new Stage(this, (frame) => this.#onFrame(frame));
  readonly #cards = new Cards();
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
  addTo(target: Element | null | undefined, files: File[]): boolean {
    const views = [...this.host.renderRoot.querySelectorAll('.card')];
    const card = this.#cards.list[views.findIndex((view) => view.contains(target ?? null))];
    if (card) ignoreFailure(this.session.add(files, labelOf(card)));
    return !!card;
  }

  addFolders(filed: Filed[]): void {
    if (filed.length === 0) return this.session.report(pictureError('noPictures'));
    const labels = filed.map(([folder]) => typedLabel(folder, this.#palette));
    ignoreFailure(
      this.session
        .add(
          filed.map(([, file]) => file),
          labels,
        )
        .then(() => this.#dropEmptyCards()),
    );
  }

  /** `slotted` says that the page has its own input. */
  render(t: PictureStrings, sources: readonly Source[], slotted: boolean): TemplateResult {
    const [session, cards] = [this.session, this.#cards];
    const { storageKey } = session.attributes;
    if (storageKey !== this.#storageKey) cards.list = [];
    this.#storageKey = storageKey;
    cards.follow(session);
    if (cards.list.length === 0 && !session.loading) [0, 1].forEach(() => cards.add(t.newClass));
    const { picture, texts } = this.query.row;
    const [palette, takesFiles] = [this.#palette, sources.includes('files')];
    const records = !slotted && this.stage.source === 'camera';
    const view = (card: Card): TemplateResult =>
      cardView(t, card, {
        palette,
        records,
        ready: records ? this.stage.camera.on : !!(picture ?? texts),
        takesFiles,
        recorded: this.#recording?.card === card ? this.#recording.frames.length : undefined,
        onHold: (held) => (held ? this.#hold(card) : this.#release()),
        onAdd: () => this.#addShown(card),
        onFiles: (files) => ignoreFailure(session.add(files, labelOf(card))),
        onRename: (text) => this.#rename(card, typedLabel(text, palette)),
        onRemove: (id) =>
          id === undefined ? this.#remove(card) : ignoreFailure(session.remove(id)),
        redraw: this.redraw,
      });
    const hidden = cards.list.length - SHOWN_CARDS;
    return html`<div part="classes" class="classes">
      <p class="heading">${t.classesTitle}</p>
      <div class="cards">${repeat(cards.list.slice(0, SHOWN_CARDS), (card) => card, view)}</div>
      <div class="actions">
        ${hidden > 0 ? html`<span class="hint">${t.more(hidden)}</span>` : html`<button @click=${() => this.#addCard(t)}>${t.addClass}</button>`}
        ${takesFiles ? pickButton(t.addFolders, 'folders', (files) => this.addFolders(pickedFolders(files))) : undefined}
      </div>
    </div>`;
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
