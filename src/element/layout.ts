import { html, nothing, type ReactiveController, type TemplateResult } from 'lit';
import { hasCode } from '../base/error.js';
import { lazy } from '../base/lazy.js';
import { hasUserEdits } from '../features/storage/provenance.js';
import { Consent } from './consent.js';
import { adopt, type FeatureHost } from './host.js';
import { Language } from './language.js';
import { showsPictures, type LiveQuery, type QueryRow, type Scene } from './live-query.js';
import type { OptionOwners } from './option-owners.js';
import type { ElementSession } from './state/element-session.js';
import { styles } from './styles.js';
import type { Controls } from './views/controls/controls.js';
import type { EmbedderStatus } from './views/embedder-status.js';
import type { Explanation } from './views/explanation.js';
import { inputs } from './views/inputs/inputs.js';
import type { Lesson } from './views/lesson/lesson.js';
import type { DataNotice } from './views/notices.js';
import type { PictureView } from './views/pictures/picture-view.js';
import { announcement, prediction } from './views/result/result.js';
import { standingWarnings, warningList } from './views/result/warnings.js';
import { emptyState, errorMessage, progress } from './views/status.js';
import { placeOf } from './views/values.js';
import type { ViewContext } from './views/view.js';

const loadControls = lazy(() => import('./views/controls/controls.js'));
const loadPictureView = lazy(() => import('./views/pictures/picture-view.js'));
const loadExplanation = lazy(() => import('./views/explanation.js'));
const loadNotices = lazy(() => import('./views/notices.js'));
const loadEmbedderStatus = lazy(() => import('./views/embedder-status.js'));
const loadLesson = lazy(() => import('./views/lesson/lesson.js'));

/** Gives each view what it draws. Those that the first answer can do without load when they are first needed. */
export class ElementLayout implements ReactiveController {
  readonly #host: FeatureHost;
  readonly #session: ElementSession;
  readonly #query: LiveQuery;
  readonly #language: Language;
  readonly #consent: Consent;
  readonly #context: ViewContext;
  /** By part: `true` once it has been asked for, or after a failure the error and the row that was on show. */
  readonly #requested = new Map<string, true | { error: Error; row: QueryRow }>();
  #notice?: DataNotice;
  #explanation?: Explanation;
  #embedder?: EmbedderStatus;
  #lesson?: Lesson;
  #controls?: Controls;
  #pictures?: PictureView;
  /** How many pages of inputs are unfolded. */
  #inputPages = 0;
  #focused?: Element | null;

  constructor(host: FeatureHost, session: ElementSession, query: LiveQuery, owners: OptionOwners) {
    this.#host = host;
    this.#session = session;
    this.#query = query;
    this.#language = new Language(host);
    this.#consent = new Consent(
      () => host.requestUpdate(),
      () => session.state.provenance.base,
    );
    this.#context = { host, session, query, consent: this.#consent, owners };

    host.addController(this);
  }

  hostConnected(): void {
    adopt(this.#host, styles);
  }

  hostUpdate(): void {
    this.#focused = this.#host.shadowRoot?.activeElement;
  }

  /** A control may go once it is pressed. The focus then stays in the element, where Ctrl+Z is heard. */
  hostUpdated(): void {
    if (!this.#focused || this.#focused.isConnected) return;
    this.#host.renderRoot.querySelector<HTMLElement>('.frame')?.focus({ preventScroll: true });
  }

  render(): TemplateResult {
    const [host, session, query] = [this.#host, this.#session, this.#query];
    const t = this.#language.strings;
    if (host.controls) {
      this.#need('controls', async () => {
        const { Controls } = await loadControls();
        this.#controls = new Controls(this.#context);
      });
    }
    const { update, restored } = session.state.provenance;
    if (host.controls || update || restored || this.#consent.question) {
      this.#need('notices', async () => {
        const { DataNotice } = await loadNotices();
        this.#notice = new DataNotice(session, this.#consent, () => host.requestUpdate());
      });
    }
    const { activity } = session;
    const { embedder } = session.requested;
    if (embedder) {
      this.#need('embedder', async () => {
        const { EmbedderStatus } = await loadEmbedderStatus();
        this.#embedder = new EmbedderStatus(this.#context);
      });
    }
    const controls = host.controls ? this.#controls : undefined;
    const scene =
      (host.size > 0 || controls) && query.scene?.features.length ? query.scene : undefined;
    const error = session.error ?? (this.#shortOfK ? undefined : query.error);
    const pictures = host.size > 0 ? showsPictures(session.model) : !!host.input;
    // There may be stored examples that it could not read yet.
    const unread = host.size === 0 && hasCode(session.blockingError, 'codeNotLoaded');
    const empty = { waiting: session.loading || host.size > 0, action: controls?.beginnings(t) };
    return html`<div part="frame" class="frame" lang=${t.language} dir=${t.direction} tabindex="-1">
      ${(embedder && this.#embedder?.render(t)) ?? (activity && progress(t, t.tasks[activity.task], activity.fraction, host.controls || ['choose', 'calibrate'].includes(activity.task) ? activity.cancel : undefined))}
      ${controls ? controls.header(t, !!scene, error) : error ? errorMessage(t, error) : nothing}
      ${hasCode(error, 'codeNotLoaded', 'embedderFailed', 'embedderNotImported') && error !== session.refusal ? html`<p class="banner error"><button @click=${() => session.retry()}>${t.retry}</button></p>` : nothing}
      ${this.#notice?.render(t, !host.controls)}
      ${unread ? nothing : pictures ? this.#pictureBody(scene, controls) : scene && !scene.pictures ? this.#body(scene, controls) : query.paused || (error && (!controls || host.size > 0)) ? nothing : emptyState(t, empty)}
      <p class="announcement" role="status">
        ${scene && query.answer ? announcement(t, query.answer.result, scene) : ''}
      </p>
    </div>`;
  }

  /** While the user adds and removes points, to have fewer than k is no error. */
  get #shortOfK(): boolean {
    return hasCode(this.#query.error, 'kTooLarge') && hasUserEdits(this.#session.state);
  }

  #pictureBody(scene?: Scene, controls?: Controls): TemplateResult | typeof nothing {
    const t = this.#language.strings;
    this.#need('pictures', async () => {
      const { PictureView } = await loadPictureView();
      this.#pictures = new PictureView(this.#context);
    });
    if (!this.#pictures) return this.#session.error ? nothing : emptyState(t, { waiting: true });
    const taught = this.#host.size > 0 && scene?.pictures ? scene : undefined;
    return html`${this.#pictures.render(t, taught && controls?.selection(t, taught))}${taught && controls?.panels(t, taught)}`;
  }

  #body(scene: Scene, controls?: Controls): TemplateResult {
    const [host, query] = [this.#host, this.#query];
    const t = this.#language.strings;
    const { features } = scene;
    const { answer, incomplete } = query;
    const plottable = features.some(({ kind }) => kind === 'number');
    this.#need('explanation', async () => {
      // The answer is drawn first.
      await new Promise((resolve) => setTimeout(resolve));
      this.#explanation = new (await loadExplanation()).Explanation(this.#context);
    });

    if (host.view === 'tree') {
      this.#need('lesson', async () => {
        const { Lesson } = await loadLesson();
        this.#lesson = new Lesson(this.#context);
      });
    }
    const form = inputs(t, {
      features,
      query,
      opaque: scene.opaque,
      pages: this.#inputPages,
      onPages: (pages) => {
        this.#inputPages = pages;
        host.requestUpdate();
      },
    });
    const lesson = host.view === 'tree' ? this.#lesson?.render(t, scene) : undefined;
    const plot = plottable
      ? { tools: controls?.plotTools(t, scene), decorate: lesson?.decorate }
      : undefined;
    const parts = this.#explanation?.render(t, scene, plot);
    const lack = incomplete
      ? plottable
        ? t.incomplete
        : t.noText
      : host.size === 0
        ? t.emptyTitle
        : this.#shortOfK
          ? t.tooFew(scene.options.k)
          : undefined;
    const selection = controls?.selection(t, scene);

    const leftOut =
      answer?.leftOut === undefined ? undefined : placeOf(t, this.#session.state, answer.leftOut);
    const notes = [
      parts?.trust ?? '',
      leftOut ? t.withoutItself(leftOut, host.size - 1 - answer!.passing!.size) : '',
    ];
    return html`<div class="body ${plottable ? 'with-plot' : ''}">
        <div class="side">
          <slot name="input" class="input-slot">${form}</slot>
          ${prediction(t, { result: answer?.result, palette: scene, outdated: query.outdated, lack, notes })}
          ${warningList(t, [...(answer?.result.warnings ?? []), ...scene.warnings, ...standingWarnings(host.report?.warnings ?? [], scene, this.#session.model), ...(parts?.warnings ?? [])], parts?.doubts, controls && ((each) => controls.mend(t, each)))}
          ${lesson?.panel} ${plottable ? nothing : [selection, controls?.editTools(t, scene)]}
        </div>
        ${plottable ? html`<div class="main">${parts?.plot ?? html`<p class="plot-room hint">${this.#session.error ? '' : t.tasks.load}</p>`}${selection}</div>` : nothing}
        ${parts?.neighbors}
      </div>
      ${parts?.choice} ${host.size > 0 ? controls?.panels(t, scene) : nothing} ${parts?.footer}`;
  }

  /** A part that failed to load is asked for again once the row has changed, or a call has cleared the error. */
  #need(part: string, load: () => Promise<unknown>): void {
    const [session, query] = [this.#session, this.#query];
    const before = this.#requested.get(part);
    if (before === true || (before?.row === query.row && session.error)) return;
    this.#requested.set(part, true);
    load().then(
      () => session.dismiss(before?.error),
      (error: Error) => {
        this.#requested.set(part, { error, row: query.row });
        session.report(error);
      },
    );
  }
}
