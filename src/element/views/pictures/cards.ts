import type { Label } from '../../../model/label.js';
import type { ElementSession } from '../../state/element-session.js';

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
