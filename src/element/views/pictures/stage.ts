/** The picture on show, and the ways to bring one: a camera, a file or a drawing. */
import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { decode } from '../../../features/pictures/decode.js';
import type { Pixels } from '../../../features/pictures/plugin.js';
import type { PictureStrings } from '../../../locales/en/pictures.js';
import { View, type ViewContext } from '../view.js';
import { Camera } from './camera.js';
import { Pad } from './pad.js';
import { painted, pickButton } from './parts.js';

export const SOURCES = ['camera', 'files', 'drawing'] as const;
export type Source = (typeof SOURCES)[number];

export class Stage extends View {
  readonly camera: Camera;
  source?: Source;
  readonly #pad = new Pad(
    (picture) => this.query.setPicture(picture),
    (error) => this.session.report(error),
  );
  #opening?: Blob;

  /** `onFrame` hears each frame, and nothing when the camera starts or stops. */
  constructor(context: ViewContext, onFrame: (pixels?: Pixels) => void) {
    super(context);
    const { host, session, query } = this;
    this.camera = new Camera(host, {
      frame: (pixels) => {
        query.setPicture(pixels);
        onFrame(pixels);
      },
      changed: (error) => {
        onFrame();
        query.setPicture();
        if (error) session.report(error);
        else if (this.camera.on) session.dismiss(session.error);
      },
    });
  }

  /** Makes room for the next drawing. */
  taught(): void {
    if (!this.#pad.blank) this.#pad.erase();
  }

  async open(file: Blob): Promise<void> {
    this.#opening = file;
    try {
      const picture = await decode(file);
      if (this.#opening !== file) return;
      this.#choose('files');
      this.session.dismiss(this.session.error);
      this.query.setPicture(picture);
    } catch (error) {
      this.session.report(error as Error);
    }
  }

  /** `verdict` lies over the picture. */
  render(t: PictureStrings, sources: readonly Source[], verdict: unknown): TemplateResult {
    if (!sources.includes(this.source!)) {
      this.camera.stop();
      this.source = sources[0];
    }
    const { picture, texts } = this.query.row;
    // The page has classified a picture of its own, or a stored one is on show.
    const other = !picture && texts ? painted(texts[0][0], t.shownPicture) : undefined;
    if (!picture) this.#pad.wipe();
    const [view, actions] =
      this.source === 'camera'
        ? this.#cameraView(t, other)
        : this.source === 'files'
          ? this.#fileView(t, other)
          : this.#padView(t, other);
    const tab = (source: Source): TemplateResult =>
      html`<label class=${source === this.source ? 'chosen' : ''}
        ><input
          type="radio"
          name="source"
          .checked=${live(source === this.source)}
          @change=${() => this.#choose(source)}
        />${t.sources[source]}</label
      >`;
    return html`<div part="inputs" class="source">
      ${sources.length > 1 ? html`<div class="tabs" role="radiogroup" aria-label=${t.pictureSource}>${sources.map(tab)}</div>` : nothing}
      <div part="picture" class="stage ${this.source} ${this.camera.facing}">${view}${verdict}</div>
      <div class="actions">${actions}</div>
    </div>`;
  }

  /** The first button is the same one whether it starts or stops, so that it keeps the focus. */
  #cameraView(t: PictureStrings, other: unknown): [view: unknown, actions: unknown] {
    const { camera } = this;
    const { on } = camera;
    return [
      on
        ? html`${camera.video}<span class="on-air" role="status">${t.cameraOn}</span>`
        : (other ?? html`<p class="hint">${t.cameraPrivate}</p>`),
      html`<button
          class=${on ? '' : 'primary'}
          @click=${() => (on ? camera.stop() : void camera.start())}
        >
          ${on ? t.stopCamera : t.startCamera}
        </button>
        ${on && camera.canSwitch ? html`<button @click=${() => void camera.switch()}>${t.switchCamera}</button>` : nothing}`,
    ];
  }

  #fileView(t: PictureStrings, other: unknown): [view: unknown, actions: unknown] {
    const { picture } = this.query.row;
    return [
      picture
        ? painted(picture, t.shownPicture)
        : (other ?? html`<p class="hint">${t.dropPicture}</p>`),
      pickButton(t.tryPicture, 'picture', ([file]) => void this.open(file)),
    ];
  }

  #padView(t: PictureStrings, other: unknown): [view: unknown, actions: unknown] {
    return [
      html`${other ?? (this.#pad.blank ? html`<p>${t.drawHere}</p>` : nothing)}${this.#pad.render(t.pad)}`,
      html`<button @click=${() => this.#pad.erase()}>${t.erase}</button>`,
    ];
  }

  #choose(source: Source): void {
    this.camera.stop();
    this.source = source;
    this.query.setPicture();
    this.redraw();
  }
}
