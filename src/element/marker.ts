/** The example that is pointed at, on the map or among the neighbours. Both show it. */
export class Marker {
  id?: number;
  readonly #redraw: () => void;

  constructor(redraw: () => void) {
    this.#redraw = redraw;
  }

  set(id?: number): void {
    if (id === this.id) return;
    this.id = id;
    this.#redraw();
  }
}
