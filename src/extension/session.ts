/** What the panel knows and does: its tables, the model of the chosen one, and that model's predictions. */
import type { KnnClassifierElement } from '../index.js';
import type { PanelStrings } from '../locales/en/panel.js';
import { reworded } from '../locales/messages.js';
import { word } from '../locales/wording.js';
import { likeliestLabel } from './gaps.js';
import { labelWriter } from './label-style.js';
import { inPage } from './page.js';
import { PageSheet, type Source } from './sheet.js';
import { wordEstimate, wordPrediction, type Worded } from './wording.js';

/** A page's tables have ids from 1. */
const PASTED = 0;

export class PanelSession {
  sources: Source[] = [];
  chosen?: Source;
  decimal?: '.' | ',';
  sheet?: PageSheet;
  label?: string;
  element?: KnnClassifierElement;
  predictions: Worded[] = [];
  estimate?: Promise<string>;
  status = '';
  readonly #t: PanelStrings;
  readonly #redraw: () => void;
  #steps: Promise<unknown> = Promise.resolve();
  #estimating?: AbortController;
  #stale = false;
  /** Whether the user wants the chosen table's predictions in the page. */
  #showing = false;

  constructor(t: PanelStrings, redraw: () => void) {
    this.#t = t;
    this.#redraw = redraw;
  }

  /** The chosen table stays chosen, also where the page has made it anew. */
  readPage(): void {
    this.#step(async () => {
      const tables = await inPage('list').catch(() => undefined);
      const { chosen } = this;
      const outward = (source?: Source): string =>
        JSON.stringify([source?.title, source && 'header' in source && source.header]);
      this.sources = [...(tables ?? []), ...this.sources.filter(({ id }) => id === PASTED)];
      const same =
        this.sources.find(({ id }) => id === chosen?.id) ??
        this.sources.find((each) => outward(each) === outward(chosen));
      this.#showing &&= !!same;
      const said = await this.#open(same ?? this.sources[0], same && this.label);
      return said ?? (tables ? this.#t.noTables : this.#t.cannotRead);
    });
  }

  paste(text: string): void {
    this.#step(() => {
      const source = { id: PASTED, title: this.#t.pasted, text };
      this.sources = [...this.sources.filter(({ id }) => id !== PASTED), source];
      this.#showing = false;
      return this.#open(source);
    });
  }

  chooseTable(source: Source): void {
    this.#step(() => {
      this.#showing = false;
      return this.#open(source);
    });
  }

  chooseDecimal(decimal?: '.' | ','): void {
    this.decimal = decimal;
    this.#step(() => this.#open(this.chosen, this.label));
  }

  chooseLabel(label: string): void {
    this.#step(() => this.#fit(label));
  }

  write(): void {
    this.#showing = true;
    this.#step(() => this.#show(true));
  }

  /** It waits for no other step, as one may be estimating for a long time. */
  unwrite(): void {
    this.#showing = false;
    const removed = inPage('removeAnnotations').then(
      () => this.#t.removed,
      () => this.#t.cannotRead,
    );
    this.#step(() => removed);
  }

  outdate(): void {
    this.#showing = false;
    this.#step(async () => this.#t.tableChanged);
  }

  copy(): void {
    this.#step(async () => {
      const filled = new Map(
        this.predictions.flatMap(({ row, label, answered }) => (answered ? [[row, label]] : [])),
      );
      await navigator.clipboard.writeText(this.sheet!.columnText(this.label!, filled));
      return this.#t.copied;
    });
  }

  /** Runs steps one after another, and shows what each has to say. */
  #step(work: () => Promise<string | undefined>): void {
    const { mendable, errors } = this.#t;
    this.#steps = this.#steps
      .then(work)
      .catch((error: Error) => word(error, mendable) ?? reworded(error, errors))
      .then((text) => {
        this.status = text ?? this.status;
        this.#redraw();
      });
  }

  async #open(source?: Source, label?: string): Promise<string | undefined> {
    await this.#forget();
    [this.chosen, this.sheet, this.element] = [source, undefined, undefined];
    // Cells can be pasted where the page cannot be read.
    await inPage('outline', source?.id ?? PASTED).catch(() => {});
    if (!source) return undefined;
    const sheet = (this.sheet = await PageSheet.read(source, this.decimal));
    return this.#fit(
      sheet.table.columns.find((name) => name === label) ?? likeliestLabel(sheet.table),
    );
  }

  /** Each fit gets an element of its own, so that no undo can bring back another table's model. */
  async #fit(label: string): Promise<string | undefined> {
    await this.#forget();
    const element = Object.assign(document.createElement('knn-classifier'), {
      controls: true,
      showColumns: true,
    });
    [this.label, this.element, this.status] = [label, element, this.#t.tasks.fit];
    this.#redraw();
    await this.sheet!.fit(element, label).catch(() => {});
    // Its own controls can change the columns and the options, or mend a table that it refused.
    element.addEventListener('knn-change', () => {
      if (element !== this.element || this.#stale) return;
      this.#stale = true;
      this.#estimating?.abort();
      this.#step(() => this.#predict());
    });
    return this.#predict();
  }

  async #predict(): Promise<string | undefined> {
    const [t, { element, sheet }] = [this.#t, this];
    this.#stale = false;
    await this.#forget();
    const report = element?.report;
    if (!element || !sheet) return undefined;
    if (!report) return t.notUsable;
    this.label = report.label;
    await sheet.follow(report);
    const predicted = await sheet.predict(element, report);
    const amounts = element.options.task === 'regression';
    const write = await labelWriter(sheet.table, report, amounts);
    this.predictions = predicted.map((each) => wordPrediction(t, each, write));
    const { signal } = (this.#estimating = new AbortController());
    this.estimate = element.evaluate({ signal }).then(
      (result) => wordEstimate(t, result, write),
      () => t.noEstimate,
    );
    this.status = t.rowCounts(element.size, report.unlabelled);
    this.#redraw();
    return (await this.#show(false)) ?? this.status;
  }

  async #show(scroll: boolean): Promise<string | undefined> {
    const [t, { chosen, predictions }] = [this.#t, this];
    if (!this.#showing || predictions.length === 0) return undefined;
    const estimate = await this.estimate!;
    // Meanwhile the user may have removed the predictions, or changed the model.
    if (!this.#showing || this.#stale) return undefined;
    const written = await inPage('annotate', chosen!.id, predictions, estimate, scroll).catch(
      () => undefined,
    );
    this.#showing &&= !!written;
    if (written === undefined) return t.cannotRead;
    return written ? t.shown(predictions.length) : t.tableChanged;
  }

  /** No mark in the page outlives the predictions that it shows. */
  async #forget(): Promise<void> {
    this.#estimating?.abort();
    [this.predictions, this.estimate] = [[], undefined];
    await inPage('removeAnnotations').catch(() => {});
  }
}
