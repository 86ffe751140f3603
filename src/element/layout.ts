import { html, nothing, type ReactiveController, type TemplateResult } from 'lit';
import { hasCode } from '../base/error.js';
import { hasUserEdits } from '../features/storage/provenance.js';
import { adopt } from './adopt.js';
import { Consent } from './consent.js';
import type { FeatureHost } from './host.js';
import { Language } from './language.js';
import { showsPictures, type LiveQuery, type Scene } from './live-query.js';
import { Marker } from './marker.js';
import type { OptionOwners } from './option-owners.js';
import type { ElementSession } from './state/element-session.js';
import { styles } from './styles.js';
import type { Controls } from './views/controls/controls.js';
import { identify } from './views/example.js';
import { inputs } from './views/inputs/inputs.js';
import type { Lesson } from './views/lesson/lesson.js';
import { Plot } from './views/map/plot.js';
import { styles as mapStyles } from './views/map/styles.js';
import { NeighborTable } from './views/neighbors/neighbor-table.js';
import { styles as neighborStyles } from './views/neighbors/styles.js';
import { DataNotice } from './views/notices/data-notice.js';
import type { PictureView } from './views/pictures/picture-view.js';
import { announcement, prediction } from './views/result/result.js';
import { trustLine } from './views/result/trust.js';
import { warningList } from './views/result/warnings.js';
import { footer } from './views/review/footer.js';
import { Reviewer } from './views/review/reviewer.js';
import { choice, reviewLines, standingWarnings } from './views/review/selection-view.js';
import { styles as reviewStyles } from './views/review/styles.js';
import { emptyState, errorMessage, progress } from './views/status.js';

/** Gives each view what it draws. The lesson, the controls and the view of pictures load when they are first needed. */
export class ElementLayout implements ReactiveController {
  readonly #host: FeatureHost;
  readonly #session: ElementSession;
  readonly #query: LiveQuery;
  readonly #owners: OptionOwners;
  readonly #language: Language;
  readonly #consent: Consent;
  readonly #requested = new Set<string>();
  readonly #marker: Marker;
  readonly #neighbors: NeighborTable;
  readonly #reviewer: Reviewer;
  readonly #notice: DataNotice;
  readonly #plot: Plot;
  #lesson?: Lesson;
  #controls?: Controls;
  #pictures?: PictureView;
  /** How many pages of inputs are unfolded. */
  #inputPages = 0;
  #focused?: Element | null;

  constructor(host: FeatureHost, session: ElementSession, query: LiveQuery, owners: OptionOwners) {
    const redraw = (): void => host.requestUpdate();
    this.#host = host;
    this.#session = session;
    this.#query = query;
    this.#owners = owners;
    this.#language = new Language(host);
    this.#consent = new Consent(redraw, () => session.state.provenance.base);
    this.#marker = new Marker(redraw);
    this.#neighbors = new NeighborTable(host, session, query, this.#marker);
    this.#reviewer = new Reviewer(host, session, query);
    this.#notice = new DataNotice(session, this.#consent, redraw);
    this.#plot = new Plot(host, session, query, this.#marker);
    host.addController(this);
  }

  hostConnected(): void {
    adopt(this.#host, styles, neighborStyles, reviewStyles, mapStyles);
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
        const { Controls } = await import('./views/controls/controls.js');
        this.#controls = new Controls(host, session, query, this.#consent, this.#owners);
      });
    }
    const controls = host.controls ? this.#controls : undefined;
    const scene =
      (host.size > 0 || controls) && query.scene?.features.length ? query.scene : undefined;
    const error = session.error ?? (this.#shortOfK ? undefined : query.error);
    const pictures = host.size > 0 ? showsPictures(session.model) : !!host.input;
    const empty = { waiting: session.loading || host.size > 0, action: controls?.beginnings(t) };
    return html`<div part="frame" class="frame" lang=${t.language} dir=${t.direction} tabindex="-1">
      ${session.activity ? progress(t, session.activity, host.controls || ['choose', 'calibrate', 'embed'].includes(session.activity.task)) : nothing}
      ${controls ? controls.header(t, !!scene, error) : error ? errorMessage(t, error) : nothing}
      ${this.#notice.render(t, !host.controls)}
      ${pictures ? this.#pictureBody(scene, controls) : scene && !scene.pictures ? this.#body(scene, controls) : error && (!controls || host.size > 0) ? nothing : emptyState(t, empty)}
      <p class="announcement" role="status">
        ${scene && query.answer ? announcement(t, query.answer.result, scene) : ''}
      </p>
    </div>`;
  }

  /** While the user adds and removes points, to have fewer than k is no error. */
  get #shortOfK(): boolean {
    return hasCode(this.#query.error, 'kTooLarge') && hasUserEdits(this.#session.state);
  }

  #pictureBody(scene?: Scene, controls?: Controls): TemplateResult {
    const t = this.#language.strings;
    this.#need('pictures', async () => {
      const { PictureView } = await import('./views/pictures/picture-view.js');
      this.#pictures = new PictureView(this.#host, this.#session, this.#query, this.#consent);
    });
    if (!this.#pictures) return emptyState(t, { waiting: true });
    const taught = this.#host.size > 0 && scene?.pictures ? scene : undefined;
    return html`${this.#pictures.render(t, taught && controls?.selection(t, taught))}${taught && controls?.panels(t, taught)}`;
  }

  #body(scene: Scene, controls?: Controls): TemplateResult {
    const [host, query] = [this.#host, this.#query];
    const t = this.#language.strings;
    const { features } = scene;
    const { row, answer, incomplete } = query;
    const plottable = features.some(({ kind }) => kind === 'number');
    if (host.view === 'tree') {
      this.#need('lesson', async () => {
        const { Lesson } = await import('./views/lesson/lesson.js');
        this.#lesson = new Lesson(host, this.#session, query);
      });
    }
    const form = inputs(t, {
      features,
      row,
      opaque: scene.opaque,
      pages: this.#inputPages,
      onPages: (pages) => {
        this.#inputPages = pages;
        host.requestUpdate();
      },
      onAnother: () => query.pickAnother(),
      onNumber: (feature, value) => query.setNumbers([feature, value]),
      onText: (feature, text) => query.setText(feature, text),
      onCategory: (feature, position) => query.setCategory(feature, position),
    });
    const lesson = host.view === 'tree' ? this.#lesson?.render(t, scene) : undefined;
    const plot =
      plottable &&
      this.#plot.render(t, {
        scene,
        voters: this.#neighbors.voters,
        tools: controls?.plotTools(t, scene),
        decorate: lesson?.decorate,
      });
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
    const { review } = this.#reviewer;
    const leftOut =
      answer?.leftOut === undefined
        ? undefined
        : identify(t, this.#session.state, answer.leftOut).place;
    const flattered = !!leftOut && scene.options.scale === 'embedding';
    const notes = [
      answer && !flattered ? trustLine(t, answer.result, scene, review.heldOut) : '',
      leftOut ? t.withoutItself(leftOut, flattered) : '',
    ];
    return html`<div class="body ${plottable ? 'with-plot' : ''}">
        <div class="side">
          <slot name="input" class="input-slot">${form}</slot>
          ${prediction(t, { result: answer?.result, palette: scene, outdated: query.outdated, lack, notes })}
          ${warningList(t, [...(answer?.result.warnings ?? []), ...scene.warnings, ...standingWarnings(host.report?.warnings ?? [], scene, this.#session.model), ...(review.leftOut ? [review.leftOut] : [])], reviewLines(t, review), controls && ((each) => controls.mend(t, each)))}
          ${lesson?.panel} ${plottable ? nothing : [selection, controls?.editTools(t, scene)]}
        </div>
        ${plottable ? html`<div class="main">${plot}${selection}</div>` : nothing}
        ${this.#neighbors.render(t)}
      </div>
      ${choice(t, scene, review)} ${host.size > 0 ? controls?.panels(t, scene) : nothing}
      ${footer(t, {
        size: host.size,
        features: features.length,
        classes: scene.range ? undefined : scene.classes.length,
        plan: this.#session.plan,
        report: host.report,
      })}`;
  }

  #need(part: string, load: () => Promise<unknown>): void {
    if (this.#requested.has(part)) return;
    this.#requested.add(part);
    load().then(
      () => this.#host.requestUpdate(),
      (error: Error) => this.#session.report(error),
    );
  }
}
