import { html, nothing, svg, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { PictureStrings } from '../../../locales/en/pictures.js';
import type { Label } from '../../../model/label.js';
import type { ElementSession } from '../../state/element-session.js';
import { labelText, symbolOf, type Palette } from '../symbols.js';
import { painted, pickButton } from './parts.js';

export interface Card {
  label: Label;
  /** The name that it has once a relabelling has gone through. */
  next?: Label;
  /** Whether it stays when it has no examples. */
  kept: boolean;
  /** How many of its latest pictures are on show. */
  shown: number;
  /** Its examples' ids and thumbnails, oldest first. */
  pictures: [id: number, thumbnail: string][];
}

const SHOWN_AT_FIRST = 8;

const cardFor = (label: Label, kept: boolean): Card => ({
  label,
  kept,
  shown: SHOWN_AT_FIRST,
  pictures: [],
});

/** The classes as cards. A card may have no examples yet, and keeps its place through edits. */
export class Cards {
  list: Card[] = [];
  #version?: number;
  #base?: object;

  /** Adds an empty card, under the first name that is free. */
  add(nameAt: (position: number) => string): void {
    let position = this.list.length + 1;
    while (this.list.some(({ label }) => label === nameAt(position))) position++;
    this.list.push(cardFor(nameAt(position), true));
  }

  drop(card: Card): void {
    this.list = this.list.filter((each) => each !== card);
  }

  /** Takes in the examples, if they have changed. Empty cards go when other examples replace them. */
  follow({
    examplesVersion,
    state: {
      model: { examples },
      provenance: { base },
    },
  }: ElementSession): void {
    if (examplesVersion === this.#version) return;
    if (base !== this.#base && examples.size > 0) this.list = [];
    [this.#version, this.#base] = [examplesVersion, base];
    const { cells, fields, classes } = examples;
    const byLabel = new Map<Label, Card['pictures']>(classes.labels.map((label) => [label, []]));
    for (let row = 0; row < cells.count; row++) {
      if (cells.has(row)) {
        byLabel.get(examples.labelAt(row))!.push([fields.id[row], fields.raw![row][0]]);
      }
    }
    const cards = new Map<Label, Card>();
    for (const card of this.list) {
      if (card.next !== undefined && !byLabel.has(card.label)) {
        Object.assign(card, { label: card.next, next: undefined, kept: false });
      }
      if ((card.kept || byLabel.has(card.label)) && !cards.has(card.label)) {
        cards.set(card.label, card);
      }
    }
    for (const label of byLabel.keys()) {
      if (!cards.has(label)) cards.set(label, cardFor(label, false));
    }
    this.list = [...cards.values()];
    for (const card of this.list) card.pictures = byLabel.get(card.label) ?? [];
  }
}

const MORE = 60;

export interface CardView {
  palette: Palette;
  /** Whether the card records the camera, in place of adding the picture on show. */
  records: boolean;
  /** Whether there is anything to take. */
  ready: boolean;
  takesFiles: boolean;
  /** How many frames it has recorded, while it is held. */
  recorded?: number;
  onHold(held: boolean): void;
  onAdd(): void;
  onFiles(files: File[]): void;
  onRename(text: string): void;
  onRemove(id?: number): void;
  redraw(): void;
}

/** A click that comes with no press, as from a screen reader, takes one frame. */
function recordButton(
  t: PictureStrings,
  { ready, recorded, onHold, onAdd }: CardView,
): TemplateResult {
  const onKey = (event: KeyboardEvent): void => {
    if (event.key !== ' ' && event.key !== 'Enter') return;
    event.preventDefault();
    if (!event.repeat) onHold(event.type === 'keydown');
  };
  const onPress = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    onHold(true);
  };
  return html`<button
    class="record ${ready ? 'primary' : ''}"
    aria-disabled=${!ready}
    @pointerdown=${onPress}
    @lostpointercapture=${() => onHold(false)}
    @blur=${() => onHold(false)}
    @keydown=${onKey}
    @keyup=${onKey}
    @click=${({ detail }: MouseEvent) => detail === 0 && onAdd()}
    @contextmenu=${(event: Event) => event.preventDefault()}
  >
    ${recorded === undefined ? t.record : t.recording(recorded)}
  </button>`;
}

export function cardView(t: PictureStrings, card: Card, view: CardView): TemplateResult {
  const { label, pictures, shown } = card;
  const name = labelText(label, view.palette);
  const { colour, shape } = symbolOf(label, view.palette);
  const onName = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    if (input.value.trim()) view.onRename(input.value.trim());
    else input.value = name;
  };
  const showMore = (): void => {
    card.shown += MORE;
    view.redraw();
  };
  const strip = (): TemplateResult =>
    html`<div class="strip">
      ${pictures
        .slice(-shown)
        .reverse()
        .map(([id, text], i) => {
          const title = t.removePicture(pictures.length - i, name);
          return html`<button aria-label=${title} title=${title} @click=${() => view.onRemove(id)}>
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
        @click=${() => view.onRemove()}
      >
        ×
      </button>
    </div>
    ${guard([pictures, shown, name, t.language], strip)}
    <div class="actions">
      ${view.records ? recordButton(t, view) : html`<button aria-disabled=${!view.ready} @click=${view.onAdd}>${t.addShown}</button>`}
      ${view.takesFiles ? pickButton(t.addFiles, 'pictures', view.onFiles) : nothing}
      ${pictures.length > shown ? html`<button class="link" @click=${showMore}>${t.morePictures}</button>` : nothing}
    </div>
  </div>`;
}
