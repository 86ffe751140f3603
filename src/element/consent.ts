export interface Question {
  kind: 'replace' | 'discard';
  answer(yes: boolean): void;
}

/** One question at a time, about an action that would lose the user's work. */
export class Consent {
  readonly #redraw: () => void;
  readonly #subject: () => unknown;
  #asked?: { kind: Question['kind']; action: () => void; subject: unknown };

  /** A question lapses when `subject` gives something else than when it was asked. */
  constructor(redraw: () => void, subject: () => unknown) {
    this.#redraw = redraw;
    this.#subject = subject;
  }

  get question(): Question | undefined {
    const asked = this.#asked;
    if (!asked || asked.subject !== this.#subject()) return undefined;
    const answer = (yes: boolean): void => {
      this.#asked = undefined;
      this.#redraw();
      if (yes) asked.action();
    };
    return { kind: asked.kind, answer };
  }

  /** Runs `action` at once unless the question is `needed`. */
  ask(kind: Question['kind'], needed: boolean, action: () => void): void {
    this.#asked = needed ? { kind, action, subject: this.#subject() } : undefined;
    this.#redraw();
    if (!needed) action();
  }
}
