import { LitElement, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import type * as Core from '../core.js';
import type { CallOptions, Input, KnnOptions, Label, Labels } from '../core.js';
import { readOptions } from '../model/options.js';
import { ModelController } from '../state/controller.js';
import type { DataAttributes } from '../state/data-source.js';
import type { Edit } from '../state/edits.js';
import type { OptionName } from '../state/given-options.js';
import { asTable } from '../table/read.js';
import { emit, type KnnEventMap, type Task } from './events.js';
import { Language } from './language.js';
import { Layout } from './layout.js';
import { LiveQuery } from './live-query.js';
import { styles } from './styles.js';

const DATA_PROPERTIES = ['src', 'labelColumn', 'features', 'encoding', 'decimal', 'storageKey'];

/**
 * An exact k-nearest-neighbour classifier, with the methods of `KnnClassifier`.
 *
 * @tagname knn-classifier
 *
 * @fires {CustomEvent} knn-ready - The data from `src`, a child table or storage has been loaded.
 * @fires {CustomEvent} knn-prediction - A row was classified. `detail` is the result of `classify`.
 * @fires {CustomEvent} knn-progress - Work has advanced. `detail` is `{ task, fraction }`.
 * @fires {CustomEvent} knn-change - The examples or the options changed. `detail` is `{ changed }`.
 * @fires {CustomEvent} knn-error - Something failed. `detail` is `{ error }`.
 *
 * @csspart frame - The outer box.
 * @csspart inputs - The group of inputs.
 * @csspart input - Each feature's input.
 * @csspart prediction - The prediction with its probabilities.
 * @csspart label - The predicted label.
 * @csspart probabilities - The list of probabilities.
 * @csspart neighbors - The table of neighbours.
 * @csspart plot - The decision map with its legend and caption.
 * @csspart legend - The map's legend.
 * @csspart footer - The line with the summary, the backend and the report.
 * @csspart backend - Which backend answered, and why.
 * @csspart report - How the table was read.
 * @csspart toolbar - The file and option controls.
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
 * @cssprop --knn-radius - The radius of the frame's corners.
 * @cssprop --knn-class-1 - The first class's colour; likewise up to `--knn-class-7`.
 */
export class KnnClassifierElement extends LitElement {
  /** @internal */
  static override styles = styles;

  /** @internal */
  static override properties: PropertyDeclarations = {
    k: {},
    metric: {},
    p: {},
    weights: {},
    scale: {},
    ties: {},
    maxDistance: { attribute: 'max-distance' },
    backend: {},
    gpu: { attribute: false },
    src: {},
    labelColumn: { attribute: 'label-column' },
    features: {},
    encoding: {},
    decimal: {},
    storageKey: { attribute: 'storage-key' },
    controls: { type: Boolean },
  };

  /** The URL of a table or a saved model. Without it, a child `<table>` is the data. */
  declare src?: string | null;
  /** The name of the column of labels. */
  declare labelColumn?: string | null;
  /** The columns to use: an array of names, or names separated by commas. */
  declare features?: string | readonly string[] | null;
  /** The text encoding of `src` and of opened files, if it is not UTF-8. */
  declare encoding?: string | null;
  /** The decimal mark, for a table that leaves it in doubt. */
  declare decimal?: '.' | ',' | null;
  /** Keeps the examples in IndexedDB under this key, across reloads. */
  declare storageKey?: string | null;
  /** Also shows the options, file opening, evaluation and export. */
  declare controls: boolean;

  readonly #controller = new ModelController(this, () => this.#dataAttributes());
  readonly #query = new LiveQuery(this, this.#controller);
  readonly #layout: Layout;
  #dataKey?: string;

  constructor() {
    super();
    const language = new Language(this);
    this.#layout = new Layout({
      host: this,
      controller: this.#controller,
      query: this.#query,
      get t() {
        return language.strings;
      },
    });
    this.controls = false;
    this.#dataKey = JSON.stringify(this.#dataAttributes());
  }

  /** How many neighbours vote. */
  get k(): number {
    return this.#option('k');
  }
  set k(value: KnnOptions['k'] | `${number}`) {
    this.#controller.setOption('k', value);
  }

  /** euclidean, manhattan, minkowski, chebyshev or cosine. */
  get metric(): NonNullable<KnnOptions['metric']> {
    return this.#option('metric');
  }
  set metric(value: KnnOptions['metric']) {
    this.#controller.setOption('metric', value);
  }

  /** The order of the Minkowski metric. */
  get p(): number {
    return this.#option('p');
  }
  set p(value: KnnOptions['p'] | `${number}`) {
    this.#controller.setOption('p', value);
  }

  /** uniform or distance. */
  get weights(): NonNullable<KnnOptions['weights']> {
    return this.#option('weights');
  }
  set weights(value: KnnOptions['weights']) {
    this.#controller.setOption('weights', value);
  }

  /** none, standard or minmax. */
  get scale(): NonNullable<KnnOptions['scale']> {
    return this.#option('scale');
  }
  set scale(value: KnnOptions['scale']) {
    this.#controller.setOption('scale', value);
  }

  /** include or first. */
  get ties(): NonNullable<KnnOptions['ties']> {
    return this.#option('ties');
  }
  set ties(value: KnnOptions['ties']) {
    this.#controller.setOption('ties', value);
  }

  /** Rows farther than this do not vote. */
  get maxDistance(): number | null {
    return this.#option('maxDistance');
  }
  set maxDistance(value: KnnOptions['maxDistance'] | `${number}`) {
    this.#controller.setOption('maxDistance', value);
  }

  /** auto, webgpu, kdtree or scan. */
  get backend(): NonNullable<KnnOptions['backend']> {
    return this.#option('backend');
  }
  set backend(value: KnnOptions['backend']) {
    this.#controller.setOption('backend', value);
  }

  /** The WebGPU entry point, in place of `navigator.gpu`. */
  get gpu(): Core.GpuProvider | undefined {
    return this.#option('gpu');
  }
  set gpu(value: KnnOptions['gpu']) {
    this.#controller.setOption('gpu', value);
  }

  /** Settles when the load in progress does. Methods wait for it by themselves. */
  get ready(): Promise<void> {
    return this.#settled().ready;
  }

  /** The number of examples. */
  get size(): number {
    return this.#controller.classifier.size;
  }

  /** The length of a row. */
  get dimensions(): number {
    return this.#controller.classifier.dimensions;
  }

  /** Numbers ascending, then strings by code unit. */
  get classes(): Label[] {
    return this.#controller.classifier.classes;
  }

  /** The options in force, in canonical form. */
  get options(): Core.Settings {
    return { ...this.#controller.classifier.options, ...this.#controller.options.valid() };
  }

  /** What was decided about the table that the examples came from. */
  get report(): Core.TableReport | undefined {
    return this.#controller.source.report;
  }

  /** The backend that answered the latest search. */
  get backendUsed(): Core.BackendName | undefined {
    return this.#controller.backend?.used;
  }

  /** One sentence on why that backend answered. */
  get backendReason(): string | undefined {
    return this.#controller.backend?.reason;
  }

  /** Sets several options. Throws, changing nothing, if one is not valid. */
  configure(options: KnnOptions): void {
    this.#settled();
    for (const name of Object.keys(readOptions(options)) as OptionName[]) {
      this.#controller.setOption(name, options[name]);
    }
  }

  /** Frees GPU buffers and workers, as leaving the page does. The examples stay. */
  dispose(): void {
    this.#controller.dispose();
  }

  fit(rows: Core.Rows, labels: Labels, call?: CallOptions): Promise<void> {
    const controller = this.#settled();
    return controller.call(
      'fit',
      'replaces',
      call,
      async (step) =>
        void (await controller.source.replace((target) => target.fit(rows, labels, step), false)),
    );
  }

  fitTable(
    source: Core.Table | Core.TableSource,
    options?: Core.FitTableOptions,
    call?: CallOptions,
  ): Promise<Core.TableReport> {
    const controller = this.#settled();
    return controller.call('fit', 'replaces', call, async (step) => {
      const table = await asTable(source, step.signal);
      return (await controller.source.replace(
        (target) => target.fitTable(table, options, step),
        false,
        table,
      ))!;
    });
  }

  load(source: Core.ModelSource, call?: CallOptions): Promise<void> {
    const controller = this.#settled();
    const before = controller.options.valid();
    return controller.call('load', 'replaces', call, async (step) => {
      await controller.source.replace((target) => target.load(source, step), true);
      controller.yieldOptions(before);
    });
  }

  add(rows: Input, labels: Labels, call?: CallOptions): Promise<number[]> {
    return this.#edit({ type: 'add', rows, labels }, call) as Promise<number[]>;
  }

  override async remove(...args: [] | [ids: ArrayLike<number> | number]): Promise<void> {
    // With no argument this is the DOM's `remove`, which frameworks call to take an element away.
    if (args.length === 0) super.remove();
    else await this.#edit({ type: 'remove', ids: args[0] });
  }

  async removeClass(label: Label): Promise<void> {
    await this.#edit({ type: 'removeClass', label });
  }

  async clear(): Promise<void> {
    await this.#edit({ type: 'clear' });
  }

  /** Also shows the row and its result, and fires `knn-prediction`. */
  classify(row: Core.Vector | Core.TableRecord, call?: CallOptions): Promise<Core.Classification> {
    const { version, examplesVersion } = this.#settled();
    return this.#read('search', call, async (classifier, step) => {
      const result = await classifier.classify(row, step);
      // Changes to the examples come in turn, but an option that was set since the call is yet to apply.
      const answered = version + this.#controller.examplesVersion - examplesVersion;
      this.#query.show([...(await classifier.encode(row)).data], result, answered);
      this.#controller.noteBackend();
      emit(this, 'knn-prediction', result);
      return result;
    });
  }

  classifyAll(rows: Input, call?: CallOptions): Promise<Core.Classification[]> {
    return this.#read('search', call, (classifier, step) => classifier.classifyAll(rows, step));
  }

  predict(rows: Input, call?: CallOptions): Promise<(Label | null)[]> {
    return this.#read('search', call, (classifier, step) => classifier.predict(rows, step));
  }

  predictTable(
    table: Core.Table | Core.TableSource,
    call?: CallOptions,
  ): Promise<(Label | null)[]> {
    return this.#read('search', call, (classifier, step) => classifier.predictTable(table, step));
  }

  predictProba(rows: Input, call?: CallOptions): Promise<number[][]> {
    return this.#read('search', call, (classifier, step) => classifier.predictProba(rows, step));
  }

  neighbors(rows: Input, call?: CallOptions): Promise<Core.Neighbors> {
    return this.#read('search', call, (classifier, step) => classifier.neighbors(rows, step));
  }

  score(rows: Input, labels: Labels, call?: CallOptions): Promise<number> {
    return this.#read('search', call, (classifier, step) => classifier.score(rows, labels, step));
  }

  evaluate(
    options?: Core.EvaluateOptions & CallOptions,
    call?: CallOptions,
  ): Promise<Core.Evaluation> {
    return this.#read('evaluate', call ?? options, (classifier, step) =>
      classifier.evaluate(options, step),
    );
  }

  tune(options?: Core.TuneOptions & CallOptions, call?: CallOptions): Promise<Core.Tuning> {
    return this.#read('tune', call ?? options, (classifier, step) =>
      classifier.tune(options, step),
    );
  }

  save(call?: CallOptions): Promise<Uint8Array<ArrayBuffer>> {
    return this.#read('save', call, (classifier, step) => classifier.save(step));
  }

  describe(): Promise<Core.Description> {
    return this.#settled().peek((classifier) => classifier.describe());
  }

  examples(filter?: Core.ExampleFilter): Promise<Core.ExampleList> {
    return this.#settled().peek((classifier) => classifier.examples(filter));
  }

  encode(rows: Input, call?: CallOptions): Promise<Core.EncodedRows> {
    return this.#settled().peek((classifier) => classifier.encode(rows, call), call?.signal);
  }

  /** @internal */
  static override get observedAttributes(): string[] {
    return [...super.observedAttributes, 'hidden'];
  }

  /** @internal */
  override attributeChangedCallback(
    name: string,
    before: string | null,
    value: string | null,
  ): void {
    super.attributeChangedCallback(name, before, value);
    this.requestUpdate();
  }

  /** @internal Starts a load at once, so that a call on the next line already waits for it. */
  override requestUpdate(...args: Parameters<LitElement['requestUpdate']>): void {
    super.requestUpdate(...args);
    // Lit calls this from its own constructor, before this class's fields exist.
    if (!(#dataKey in this) || !DATA_PROPERTIES.includes(args[0] as string)) return;
    const key = JSON.stringify(this.#dataAttributes());
    if (key !== this.#dataKey) this.#controller.reload();
    this.#dataKey = key;
  }

  /** @internal */
  protected override render(): TemplateResult | typeof nothing {
    return this.hidden ? nothing : this.#layout.render();
  }

  /** Lit applies properties that were set before the element was defined only in its first update. */
  #settled(): ModelController {
    if (!this.hasUpdated && this.isConnected) this.performUpdate();
    return this.#controller;
  }

  #option<T>(name: OptionName): T {
    return (this.#controller.options.get(name) ?? this.#controller.classifier.options[name]) as T;
  }

  #dataAttributes(): DataAttributes {
    const features =
      typeof this.features === 'string'
        ? this.features
            .split(',')
            .map((name) => name.trim())
            .filter(Boolean)
        : this.features;
    return {
      src: this.src ? String(this.src) : undefined,
      storageKey: this.storageKey ? String(this.storageKey) : undefined,
      read: { encoding: this.encoding ?? undefined, decimal: this.decimal ?? undefined },
      fit: {
        label: this.labelColumn || undefined,
        features: features?.length ? features : undefined,
      },
    };
  }

  #edit(edit: Edit, call?: CallOptions): Promise<number[] | void> {
    const controller = this.#settled();
    return controller.call('add', edit.type === 'clear' ? 'replaces' : 'edits', call, (step) =>
      controller.source.edit(edit, step),
    );
  }

  #read<T>(
    task: Task,
    call: CallOptions | undefined,
    work: (classifier: Core.KnnClassifier, step: CallOptions) => Promise<T>,
  ): Promise<T> {
    const controller = this.#settled();
    return controller.call(task, 'reads', call, (step) => work(controller.classifier, step));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'knn-classifier': KnnClassifierElement;
  }
  // The events bubble, so they can be heard on any element, the document and the window.
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type
  interface GlobalEventHandlersEventMap extends KnnEventMap {}
}
