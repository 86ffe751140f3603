/** A camera that runs only from a press until its element is out of sight. */
import { contextOf, pixelsOf } from '../../../features/pictures/canvas.js';
import { pictureError } from '../../../features/pictures/messages.js';
import type { Pixels } from '../../../features/pictures/plugin.js';

const FRAME_MS = 30;
const FRAME_SIDE = 320;

const REASONS: Record<string, 'refused' | 'missing' | undefined> = {
  NotAllowedError: 'refused',
  SecurityError: 'refused',
  NotFoundError: 'missing',
  OverconstrainedError: 'missing',
};

interface CameraListener {
  frame(pixels: Pixels): void;
  /** It has started or stopped. */
  changed(error?: Error): void;
}

export class Camera {
  readonly video = Object.assign(document.createElement('video'), {
    muted: true,
    playsInline: true,
  });
  facing: 'user' | 'environment' = 'user';
  readonly #host: HTMLElement;
  readonly #listener: CameraListener;
  readonly #context = contextOf(1, 1);
  /** The ids of all cameras, and of the one that last ran. */
  #deviceIds: string[] = [];
  #deviceId?: string;
  #stream?: MediaStream;
  #timer?: ReturnType<typeof setInterval>;
  /** Rises with each stop, so that a permission that comes after one starts nothing. */
  #turn = 0;

  constructor(host: HTMLElement, listener: CameraListener) {
    this.#host = host;
    this.#listener = listener;
  }

  get on(): boolean {
    return !!this.#stream;
  }

  get canSwitch(): boolean {
    return this.#deviceIds.length > 1;
  }

  /** Goes on to the next camera. Which way each faces would not tell two webcams apart. */
  switch(): Promise<void> {
    const ids = this.#deviceIds;
    return this.start(ids[(ids.indexOf(this.#deviceId!) + 1) % ids.length]);
  }

  /** With no id, it prefers a camera that faces the user. */
  async start(id = this.#deviceId): Promise<void> {
    this.stop();
    const turn = this.#turn;
    const devices = navigator.mediaDevices as MediaDevices | undefined;
    if (!devices) {
      return this.#listener.changed(pictureError('cameraFailed', { reason: 'insecure' }));
    }
    try {
      const which = id ? { deviceId: { exact: id } } : { facingMode: 'user' };
      const stream = await devices.getUserMedia({ video: { ...which, width: 640 } });
      if (turn !== this.#turn) return stream.getTracks().forEach((track) => track.stop());
      const [track] = stream.getTracks();
      const settings = track.getSettings();
      this.#deviceId = settings.deviceId;
      this.facing = settings.facingMode === 'environment' ? 'environment' : 'user';
      this.video.srcObject = this.#stream = stream;
      track.onended = () => this.stop(pictureError('cameraFailed', { reason: 'busy' }));
      this.#timer = setInterval(() => this.#tick(), FRAME_MS);
      this.#listener.changed();
      const all = await devices.enumerateDevices();
      this.#deviceIds = all.flatMap((each) => (each.kind === 'videoinput' ? each.deviceId : []));
    } catch (cause) {
      const reason = REASONS[(cause as Error).name] ?? 'busy';
      this.#deviceId = undefined;
      // That camera may have been unplugged.
      if (id && reason === 'missing' && turn === this.#turn) return this.start();
      this.#listener.changed(Object.assign(pictureError('cameraFailed', { reason }), { cause }));
    }
  }

  stop(error?: Error): void {
    this.#turn++;
    if (!this.#stream) return;
    clearInterval(this.#timer);
    for (const track of this.#stream.getTracks()) track.stop();
    this.#stream = undefined;
    this.video.srcObject = null;
    this.#listener.changed(error);
  }

  #tick(): void {
    const [host, video, context] = [this.#host, this.video, this.#context];
    const unseen =
      host.ownerDocument.hidden ||
      video.getClientRects().length === 0 ||
      getComputedStyle(video).visibility !== 'visible' ||
      video.checkVisibility?.() === false;
    if (unseen) return this.stop();
    if (video.paused) video.play().catch(() => {});
    if (video.readyState < video.HAVE_CURRENT_DATA) return;
    const scale = Math.min(1, FRAME_SIDE / Math.max(video.videoWidth, video.videoHeight));
    const [width, height] = [video.videoWidth, video.videoHeight].map((side) =>
      Math.ceil(side * scale),
    );
    Object.assign(context.canvas, { width, height });
    context.drawImage(video, 0, 0, width, height);
    try {
      this.#listener.frame(pixelsOf(context));
    } catch (error) {
      this.stop(error as Error);
    }
  }
}
