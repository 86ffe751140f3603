/* eslint-disable @typescript-eslint/no-unsafe-declaration-merging -- The interface has the members that are defined from tables. */
import { LitElement, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import {
  CLASS_METHODS,
  delegate,
  LABEL_METHODS,
  SEARCH_METHODS,
  type ClassMethods,
  type LabelMethods,
  type SearchMethods,
} from '../api/methods.js';
import { readCall, type CallOptions } from '../base/call.js';
import { lazy } from '../base/lazy.js';
import type { Picture } from '../features/pictures/plugin.js';
import type { TableReport } from '../features/table/fit-table.js';
import type { TableRecord } from '../features/table/table.js';
import type { Evaluation } from '../features/validation/class-details.js';
import type { EvaluateOptions } from '../features/validation/folds.js';
import type { RegressionEvaluation } from '../features/validation/regression-details.js';
import type { RegressionTuning, TuneOptions, Tuning } from '../features/validation/tuning.js';
import type { Classification, Neighbor } from '../model/answers.js';
import type { Ids } from '../model/examples/examples.js';
import type { Vector } from '../model/input/read-rows.js';
import type { Label } from '../model/label.js';
import {
  attributeOf,
  kebabCase,
  OPTION_NAMES,
  readOptions,
  type ElementOptions,
  type InForce,
  type OptionName,
} from '../model/options.js';
import { classify } from '../model/prediction.js';
import type { SearchOptions } from '../model/search-options.js';
import { ChildTable } from './child-table.js';
import { DATA_PROPERTIES, dataAttributesOf, flag, type DataProperties } from './data-attributes.js';
import { ElementLayout } from './layout.js';
import { LiveQuery, queryRowOf } from './live-query.js';
import { OptionOwners } from './option-owners.js';
import type { OptionProperties } from './props.js';
import { download } from './state/download.js';
import { ElementSession } from './state/element-session.js';
import type { Emit, KnnEventMap } from './state/events.js';

/** Keeps the events of the element's own fields from a form around it, and typed keys from the page's shortcuts. */
export function containEvents(root: ShadowRoot): void {
  for (const type of ['beforeinput', 'input', 'keydown', 'keypress', 'keyup']) {
    root.addEventListener(type, (event) => {
      const { key, ctrlKey, metaKey, target } = event as KeyboardEvent;
      const typed =
        key?.length === 1 &&
        !ctrlKey &&
        !metaKey &&
        (target as Element).matches('input, select, .plot-area');
      if (!key || typed) event.stopPropagation();
    });
  }
}

const loadStore = lazy(() => import('../features/storage/indexeddb-store.js'));

/** Boolean properties that frameworks may set to text, which is on unless it is "false". */
const SWITCHES = ['controls', 'showColumns'] as const;

const PROPERTY_NAMES = [
  ...OPTION_NAMES,
  ...Object.keys(DATA_PROPERTIES),
  ...SWITCHES,
  'view',
  'input',
];

/** Server rendering writes the property `labelColumn` as an attribute, which HTML lower-cases to `labelcolumn`. */
const SERVER_NAMES = new Map(
  PROPERTY_NAMES.filter((name) => /[A-Z]/.test(name)).map((name) => [
    name.toLowerCase(),
    kebabCase(name),
  ]),
);

/**
 * An exact k-nearest-neighbour classifier, with the methods of `KnnClassifier`. Where the label is a
 * measurement it predicts a value, as `KnnRegressor` does.
 *
 * @tagname knn-classifier
 *
 * @fires {CustomEvent} knn-ready - The data from `src`, a child table or storage has been loaded.
 * @fires {CustomEvent} knn-prediction - A row was classified. `detail` is the result of `classify`.
 * @fires {CustomEvent} knn-progress - Work has advanced. `detail` is `{ task, fraction }`.
 * @fires {CustomEvent} knn-change - The examples, the options or the page's data changed. `detail` is `{ changed }`.
 * @fires {CustomEvent} knn-error - Something failed. `detail` is `{ error }`.
 *
 * @slot input - The page's own input, in place of the element's.
 *
 * @csspart frame - The outer box.
 * @csspart inputs - The group of inputs.
 * @csspart input - Each feature's input.
 * @csspart picture - The camera's view, the picture on show or the drawing pad.
 * @csspart classes - The classes that pictures are taught to.
 * @csspart card - One of those.
 * @csspart prediction - The prediction with its probabilities.
 * @csspart label - The predicted label.
 * @csspart probabilities - The list of probabilities.
 * @csspart neighbors - The table of neighbours.
 * @csspart choice - What was chosen for the examples, and why.
 * @csspart trust - The line on how far to trust the answer.
 * @csspart importances - How much each feature matters.
 * @csspart weights - Another name for `importances`.
 * @csspart advanced - The options that are folded away.
 * @csspart threshold - The evaluation's slider for two classes.
 * @csspart mistakes - The evaluation's most confident mistakes.
 * @csspart plot - The decision map with its legend and caption.
 * @csspart lesson - The KD-tree lesson's steps and diagram.
 * @csspart pinned - The prediction in one line, which stays in view over the map on a small screen.
 * @csspart legend - The map's legend.
 * @csspart footer - The line with the summary, the backend and the report.
 * @csspart backend - Which backend answered, and why.
 * @csspart report - How the table was read.
 * @csspart warnings - What makes the model or the answer doubtful.
 * @csspart columns - The view of the table's columns.
 * @csspart toolbar - The file and option controls.
 * @csspart open - The ways to bring another table.
 * @csspart label-column - The choice of label column.
 * @csspart evaluation - The evaluation panel.
 * @csspart tuning - The tuning panel.
 * @csspart batch - The panel that classifies a file.
 * @csspart progress - The progress bar.
 * @csspart error - An error message.
 * @csspart notice - A notice or a question.
 * @csspart empty - What shows while there are no examples.
 *
 * @cssprop --knn-background - The background.
 * @cssprop --knn-surface - The background of toolbars and table headers.
 * @cssprop --knn-text - The colour of text.
 * @cssprop --knn-muted - The colour of secondary text.
 * @cssprop --knn-border - The colour of lines.
 * @cssprop --knn-accent - The colour of main buttons and focus rings.
 * @cssprop --knn-font-size - The size of text, which the other sizes follow.
 * @cssprop --knn-sticky-top - The height of the page's own fixed header.
 * @cssprop --knn-radius - The radius of the frame's corners.
 * @cssprop --knn-class-1 - The first class's colour; likewise up to `--knn-class-7`.
 */
export class KnnClassifierElement extends LitElement {
  /** @internal */
  static override properties: PropertyDeclarations = {
    ...Object.fromEntries(OPTION_NAMES.map((name) => [name, { attribute: attributeOf(name) }])),
    ...Object.fromEntries(
      Object.keys(DATA_PROPERTIES).map((name) => [name, { attribute: kebabCase(name) }]),
    ),
    controls: {},
    showColumns: { attribute: 'show-columns' },
    view: {},
    input: {},
    renderNeighbor: { attribute: false },
  };

  /** Also shows the options, file opening, evaluation and export. */
  declare controls: boolean;
  /** With `controls`, the view of the columns starts open. */
  declare showColumns: boolean;
  /** With tree, it shows how the textbook's KD-tree finds the neighbours. */
  declare view?: 'map' | 'tree' | null;
  /** Any of camera, files and drawing. The element then teaches and classifies pictures. */
  declare input?: string | null;
  /** Gives what stands for a neighbour in their table, such as a picture or a link. A string is text. */
  declare renderNeighbor?: ((neighbor: Neighbor) => Node | string | null | undefined) | null;

  static {
    delegate(
      this.prototype,
      { ...SEARCH_METHODS, ...LABEL_METHODS, ...CLASS_METHODS },
      (element, calling) => (calling ? element.#settled() : element.#session),
    );
    for (const name of OPTION_NAMES satisfies (keyof OptionProperties)[]) {
      Object.defineProperty(this.prototype, name, {
        configurable: true,
        get(this: KnnClassifierElement): unknown {
          return this.#session.option(name);
        },
        set(this: KnnClassifierElement, value: unknown): void {
          this.#owners.setByPage(name, value);
        },
      });
    }
  }

  readonly #children = new ChildTable(this, () => this.#session.childrenChanged());
  readonly #emit: Emit = (name, detail) =>
    void this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  readonly #session: ElementSession = new ElementSession({
    download,
    mayHaveChildTable: () => this.#children.possible,
    readChildTable: (options, call) => this.#children.read(options, call),
    openStore: async (key) => new (await loadStore()).IndexedDbStore(key),
    emit: this.#emit,
    redraw: () => this.requestUpdate(),
  });
  readonly #owners = new OptionOwners(this.#session);
  readonly #query = new LiveQuery(this, this.#session, this.#emit);
  readonly #layout: ElementLayout = new ElementLayout(
    this,
    this.#session,
    this.#query,
    this.#owners,
  );

  /** A page in the back/forward cache misses the messages of other tabs. */
  readonly #onPageShow = ({ persisted }: PageTransitionEvent): void => {
    if (persisted) this.#session.setConnected(true);
  };
  /** The window that the element is in, while it is connected. */
  #window?: Window | null;

  constructor() {
    super();
    this.controls = false;
    this.showColumns = false;
  }

  /** Settles when the load in progress does. Methods wait for it by themselves. */
  get ready(): Promise<void> {
    return this.#settled().ready;
  }

  /** Whether the page's data has changed under the user's edits. `knn-change` says when it has. */
  get outdated(): boolean {
    return this.#session.outdated;
  }

  /** The options in force, in canonical form. For `auto` it has what was chosen. */
  get options(): InForce {
    return this.#session.options;
  }

  /** What was decided about the table that the examples came from. */
  get report(): TableReport | undefined {
    return this.#session.state.provenance.fitted?.report;
  }

  /** The row on show, as numbers that `classify` takes. Under a model with text columns it has their `texts` too. */
  get query(): number[] & { texts?: string[][] } {
    const { row } = this.#query;
    return Object.assign([...row], row.texts && { texts: [[...row.texts[0]]] });
  }

  /** Sets several options. Throws, changing nothing, if one is not valid. */
  configure(options: ElementOptions): void {
    this.#settled();
    for (const name of Object.keys(readOptions(options)) as OptionName[]) {
      this.#owners.setByPage(name, options[name]);
    }
  }

  /** Removes examples by id. If one of the ids is unknown, none is removed. */
  override async remove(...args: [] | [ids: Ids, call?: CallOptions]): Promise<void> {
    // With no argument this is the DOM's `remove`, which frameworks call to take an element away.
    if (args.length === 0) return super.remove();
    await this.#settled().remove(...args);
  }

  /** Takes back this tab's latest edit or replacement. Resolves to whether there was one. */
  async undo(call?: CallOptions): Promise<boolean> {
    return this.#settled().travel('undo', readCall(call));
  }

  /** Makes again the change that was last undone. Resolves to whether there was one. */
  async redo(call?: CallOptions): Promise<boolean> {
    return this.#settled().travel('redo', readCall(call));
  }

  /** Loads `src` or the child table afresh, and only then gives up the edits, stored ones too. */
  async reset(call?: CallOptions): Promise<void> {
    await this.#settled().reset(readCall(call));
  }

  /** Moves on to the page's latest data, and keeps the examples that were added and the labels that were corrected. */
  async refresh(call?: CallOptions): Promise<void> {
    await this.#settled().refresh(readCall(call));
  }

  /** Also shows the row and its result, and fires `knn-prediction`. */
  async classify(
    row: Vector | TableRecord | string | Picture,
    options?: SearchOptions,
  ): Promise<Classification> {
    const session = this.#settled();
    const { optionsVersion } = session;
    const answer = await session.search(options, async (run) => ({
      ...(await classify(run, row)),
      version: optionsVersion + session.examplesVersion,
      passing: run.passing,
    }));
    this.#query.show({ ...answer, row: queryRowOf(answer.row), searched: answer.row });
    this.#emit('knn-prediction', answer.result);
    return answer.result;
  }

  /** @internal */
  override connectedCallback(): void {
    super.connectedCallback();
    this.#window = this.ownerDocument.defaultView;
    this.#window?.addEventListener('pageshow', this.#onPageShow);
    this.#session.setConnected(true);
  }

  /** @internal */
  protected override createRenderRoot(): ShadowRoot {
    const root = super.createRenderRoot() as ShadowRoot;
    containEvents(root);
    return root;
  }

  /** @internal */
  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#window?.removeEventListener('pageshow', this.#onPageShow);
    this.#session.setConnected(false);
    // The views' tasks stop in the next update.
    this.requestUpdate();
    // An element that is only being moved keeps its index.
    setTimeout(() => this.isConnected || this.dispose());
  }

  /** @internal */
  static override get observedAttributes(): string[] {
    return [...super.observedAttributes, ...SERVER_NAMES.keys(), 'hidden'];
  }

  /** @internal */
  override attributeChangedCallback(
    name: string,
    before: string | null,
    value: string | null,
  ): void {
    super.attributeChangedCallback(SERVER_NAMES.get(name) ?? name, before, value);
    this.requestUpdate();
  }

  /**
   * @internal Also unsets the property of that name. For a binding that is `undefined`, Vue sets the
   * property to 0 or '' and then removes the attribute, which was never there.
   */
  override removeAttribute(name: string): void {
    super.removeAttribute(name);
    const property = PROPERTY_NAMES.find((each) => each === name || kebabCase(each) === name);
    if (property) Object.assign(this, { [property]: null });
  }

  /** @internal Starts a load at once, so that a call on the next line already waits for it. */
  override requestUpdate(...args: Parameters<LitElement['requestUpdate']>): void {
    super.requestUpdate(...args);
    const [name = ''] = args;
    const toggled = SWITCHES.find((each) => each === name);
    if (toggled && typeof this[toggled] !== 'boolean') this[toggled] = !!flag(this[toggled]);
    // Lit calls this from its own constructor, before this class's fields exist.
    if (!(#layout in this) || !Object.hasOwn(DATA_PROPERTIES, name)) return;
    const { src } = this.#session.attributes;
    this.#session.setAttributes(dataAttributesOf(this));
    if (this.#session.attributes.src !== src) this.#owners.release();
  }

  /** @internal */
  protected override render(): TemplateResult | typeof nothing {
    return this.hidden ? nothing : this.#layout.render();
  }

  /** Lit applies properties that were set before the element was defined only in its first update. */
  #settled(): ElementSession {
    if (!this.hasUpdated && this.isConnected) this.performUpdate();
    this.#children.flush();
    return this.#session;
  }
}

/** The members that the class defines from the tables of options, data attributes and methods. */
export interface KnnClassifierElement
  extends OptionProperties, DataProperties, SearchMethods, LabelMethods<Label>, ClassMethods {
  /** Cross-validates the present options on the examples. In a regression it gives a `RegressionEvaluation`. */
  evaluate<Result extends Evaluation | RegressionEvaluation = Evaluation>(
    options?: EvaluateOptions & CallOptions,
    call?: CallOptions,
  ): Promise<Result>;
  /** Cross-validates every combination of the listed values. In a regression it gives a `RegressionTuning`. */
  tune<Result extends Tuning | RegressionTuning = Tuning>(
    options?: TuneOptions & CallOptions,
    call?: CallOptions,
  ): Promise<Result>;
}

declare global {
  interface HTMLElementTagNameMap {
    'knn-classifier': KnnClassifierElement;
  }
  // The events bubble, so they can be heard on any element, the document and the window.
  interface GlobalEventHandlersEventMap extends KnnEventMap {}
}
