/** The element's face for pictures. It loads on demand. */
import { html, nothing, type ReactiveController, type TemplateResult } from 'lit';
import { knnError } from '../../../base/error.js';
import { DESCRIPTOR_ID } from '../../../features/pictures/descriptor.js';
import { withControls } from '../../../locales/en/controls.js';
import type { Strings } from '../../../locales/en/element.js';
import { withPictures, type PictureStrings } from '../../../locales/en/pictures.js';
import { adopt, ignoreFailure } from '../../host.js';
import type { Scene } from '../../live-query.js';
import { filesButton, saveButton } from '../controls/files.js';
import { historyButtons, listenForShortcuts } from '../controls/history-bar.js';
import { prediction } from '../result/result.js';
import { trustLine } from '../result/trust.js';
import { warningList } from '../result/warnings.js';
import { Reviewer } from '../review/reviewer.js';
import { errorMessage } from '../status.js';
import { withSymbol } from '../symbols.js';
import { View, type ViewContext } from '../view.js';
import { droppedFolders, looseFiles, type Filed } from './folders.js';
import { NearestPictures } from './nearest.js';
import { SOURCES, type Source } from './stage.js';
import { styles } from './styles.js';
import { Teacher } from './teacher.js';

/** The built-in descriptor is doubted under this held-out accuracy, once the classes have so many pictures on average. */
const GOOD_SCORE = 0.75;
const LEAST_PER_CLASS = 5;

const PHOTO_MODEL = 'Xenova/dinov2-small';

export class PictureView extends View implements ReactiveController {
  readonly #teacher = new Teacher(this);
  readonly #nearest = new NearestPictures(this);
  readonly #reviewer = new Reviewer(this, true);
  #document?: Document;

  constructor(context: ViewContext) {
    super(context);
    const { host } = this;
    adopt(host, styles);
    host.addController(this);
    listenForShortcuts(host, () => this.#shown && !!host.input);
  }

  hostConnected(): void {
    // With no field in focus, a browser may fire this at the body.
    this.#document = this.host.ownerDocument;
    this.#document.addEventListener('paste', this.#onPaste);
  }

  hostDisconnected(): void {
    this.#document?.removeEventListener('paste', this.#onPaste);
    this.#teacher.stage.camera.stop();
  }

  /** Without `input` it classifies files, and teaches nothing. */
  render(strings: Strings, extra: unknown): TemplateResult {
    const t = withPictures(strings);
    const [host, { scene: latest, answer }] = [this.host, this.query];
    const sources = this.#sources;
    if (!sources.every((source) => SOURCES.includes(source))) {
      return errorMessage(
        t,
        knnError('invalidOption', { name: 'input', value: host.input, expected: SOURCES }),
      );
    }
    const scene = host.size > 0 && latest?.pictures ? latest : undefined;
    const result = scene && answer?.result;
    const verdict = result
      ? html`<span class="pill" aria-hidden="true"
          >${result.label === null ? t.unknown : withSymbol(result.label, scene)}</span
        >`
      : nothing;
    const slotted = !!host.querySelector(':scope > [slot=input]');
    const onDrag = (event: DragEvent): void => this.#onDrag(event);
    const teaches = !!host.input && !scene?.range;
    return html`<div class="body pictures" @dragover=${onDrag} @drop=${onDrag}>
      <div class="side">
        ${slotted ? html`<slot name="input" class="source"></slot>` : this.#teacher.stage.render(t, sources, verdict)}
        ${teaches ? this.#answer(t, scene) : nothing}${extra}
      </div>
      <div class="teaching">
        ${teaches ? this.#teacher.render(t, sources, slotted) : this.#answer(t, scene)}
        ${teaches && !host.controls ? this.#toolbar(t) : nothing}
      </div>
    </div>`;
  }

  get #sources(): Source[] {
    const names = this.host.input?.toLowerCase().match(/[^\s,]+/g) ?? ['files'];
    return [...new Set(names)] as Source[];
  }

  get #shown(): boolean {
    return !!this.host.renderRoot.querySelector('.pictures');
  }

  #answer(t: PictureStrings, scene?: Scene): TemplateResult {
    const { answer } = this.query;
    const { calibration } = this.session.model;
    const taught = !!scene && (!!scene.range || scene.classes.length > 1);
    const result = scene && answer?.result;
    const trust =
      result &&
      (calibration?.lone ? t.recordAgain : trustLine(t, answer, scene, this.#reviewer.review));
    return html`${prediction(t, {
      result,
      palette: scene ?? { classes: [], slots: [] },
      outdated: false,
      lack: taught ? t.noPicture : t.teachFirst,
      notes: [result && !taught ? t.teachFirst : (trust ?? '')],
    })}${scene && warningList(t, [], this.#doubts(t))}${scene && this.#nearest.render(t, scene)}`;
  }

  /** A class's only recording is held out whole and scores 0, which says nothing of the descriptor. */
  #doubts(t: PictureStrings): string[] {
    const { examples, calibration } = this.session.model;
    const { score } = this.#reviewer.review;
    const judged =
      examples.schema?.embedder?.id === DESCRIPTOR_ID &&
      score?.measure === 'accuracy' &&
      !calibration?.lone &&
      examples.size >= LEAST_PER_CLASS * examples.classes.labels.length;
    return judged && (score.poor || score.score < GOOD_SCORE)
      ? [t.weakDescriptor(t.percent(score.score), PHOTO_MODEL)]
      : [];
  }

  #toolbar(t: PictureStrings): TemplateResult {
    const [host, session, words] = [this.host, this.session, withControls(t)];
    const open = ([file]: File[]): void =>
      this.consent.ask('replace', host.size > 0, () => ignoreFailure(session.load(file)));
    return html`<div part="toolbar" class="actions">
      ${historyButtons(words, this)} ${host.size > 0 ? saveButton(words, host) : nothing}
      ${filesButton(t.openModel, { name: 'model' }, open)}
    </div>`;
  }

  /** Files on a card teach its class. Elsewhere the first is classified. */
  #take(files: File[], target?: Element | null): void {
    if (files.length > 0 && !this.#teacher.addTo(target, looseFiles(files))) {
      void this.#teacher.stage.open(files[0]);
    }
  }

  #onDrag(event: DragEvent): void {
    const { dataTransfer, type, target } = event;
    if (!dataTransfer?.types.includes('Files') || !this.#sources.includes('files')) return;
    event.preventDefault();
    event.stopPropagation();
    if (type !== 'drop') return;
    const folders = this.host.input && droppedFolders(dataTransfer);
    if (!folders) return this.#take([...dataTransfer.files], target as Element);
    const teach = (filed: Filed[]): void => {
      if (!this.#teacher.addTo(target as Element, filed)) this.#teacher.addFolders(filed);
    };
    folders.then(teach, (error: Error) => this.session.report(error));
  }

  readonly #onPaste = (event: ClipboardEvent): void => {
    const focused = this.host.shadowRoot!.activeElement;
    const files = [...(event.clipboardData?.files ?? [])];
    if (!focused || !this.#shown || !this.#sources.includes('files') || files.length === 0) return;
    event.preventDefault();
    this.#take(files, focused);
  };
}
