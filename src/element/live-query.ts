import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { worded } from '../base/error.js';
import { lazy } from '../base/lazy.js';
import { rowAt } from '../base/matrix.js';
import type { Pixels } from '../features/pictures/plugin.js';
import { isBlank, type Provenance, type State } from '../features/storage/provenance.js';
import type { Classification } from '../model/answers.js';
import type { FeatureRows } from '../model/examples/encoding.js';
import { trainingSetOf } from '../model/examples/training-set.js';
import type { ModelSelection } from '../model/in-force.js';
import type { asGiven } from '../model/input/read-input.js';
import {
  describe,
  type Description,
  type Feature,
  type NumberFeature,
  type RawFeature,
  type TextFeature,
} from '../model/inspection.js';
import type { Label } from '../model/label.js';
import { classesOf } from '../model/model.js';
import type { InForce, Requested } from '../model/options.js';
import { MAX_UNNAMED } from '../model/out-of-range.js';
import { classify } from '../model/prediction.js';
import type { Run } from '../model/run.js';
import { checkTargets } from '../model/vote/tasks.js';
import type { Corpus } from '../search/corpus.js';
import type { ViewProperties } from './props.js';
import type { ElementSession } from './state/element-session.js';
import type { Emit } from './state/events.js';
import type { Palette } from './views/symbols.js';

const loadHeldOut = lazy(() => import('../features/selection/held-out.js'));

/** What the views draw, as of one version of the session. */
export interface Scene extends Description, Palette {
  version: number;
  examplesVersion: number;
  options: InForce;
  requested: Requested;
  /** Whether the examples are pictures. */
  pictures: boolean;
  /** Whether rows are held out by time. */
  byTime: boolean;
  /** Whether a row is a long list of numbers with no names, of which no one means anything. */
  opaque: boolean;
  selection?: ModelSelection;
  /** Whether the examples have been edited since that was made. */
  editedSince: boolean;
  /** The encoded examples. They hold only while `examplesVersion` is the latest. */
  corpus: Corpus;
  /** It stays the same object while the examples are edited, but not when they are replaced. */
  base: Provenance['base'];
}

/** A row of numbers, with its texts if the model has any, and their vectors once those are known. A stored example's has its id, and a picture that is yet to be read has its pixels. */
export type QueryRow = readonly number[] &
  Pick<ReturnType<typeof asGiven>, 'texts' | 'vectors'> & {
    example?: { id: number; base: Provenance['base'] };
    picture?: Pixels;
  };

export function queryRowOf({ data, raw: texts, vectors }: Omit<FeatureRows, 'count'>): QueryRow {
  return texts ? Object.assign([...data], { texts, vectors }) : [...data];
}

/** Other numbers beside the same texts. */
function withNumbers({ texts, vectors }: QueryRow, numbers: number[]): QueryRow {
  return texts ? Object.assign(numbers, { texts, vectors }) : numbers;
}

function exampleRow({ model, provenance: { base } }: State, corpus: Corpus, row: number): QueryRow {
  const { fields } = model.examples;
  const [raw, vectors] = [fields.raw && [fields.raw[row]], fields.vectors && [fields.vectors[row]]];
  const values = queryRowOf({
    data: rowAt(corpus, row),
    dimensions: corpus.dimensions,
    raw,
    vectors,
  });
  return Object.assign(values, { example: { id: fields.id[row], base } });
}

export interface Answer {
  row: QueryRow;
  /** The same as it was searched for. */
  searched: FeatureRows;
  result: Classification;
  /** The session's version when the answer was computed. */
  version: number;
  /** The examples that passed the call's filter, if it had one. */
  passing?: Run['passing'];
  /** The id of the stored example that the row is, if that was kept from voting. */
  leftOut?: number;
}

/** The values of a real example. The first is the middle one, and the golden ratio spreads the later ones evenly. */
function pickedRow(state: State, corpus: Corpus, pick: number): QueryRow {
  const { count } = corpus;
  let row = Math.floor(((0.5 + pick * 0.618034) % 1) * count);
  while (row < count && !corpus.has(row)) row = (row + 1) % count;
  return exampleRow(state, corpus, row);
}

/** The order in which classes get symbols: those of the original data first, then those that edits added. */
function slotsOf(
  { examples }: Run['model'],
  classes: Label[],
  firstAdded: number,
  earlier: Label[] = [],
): Label[] {
  const added = new Map<number, number>();
  const corpus = examples.cells;
  for (
    let row = examples.firstRowFrom(firstAdded);
    earlier.length === 0 && row < corpus.count;
    row++
  ) {
    if (corpus.has(row)) {
      added.set(corpus.voteKeys[row], (added.get(corpus.voteKeys[row]) ?? 0) + 1);
    }
  }
  const later = new Set(
    [...added].flatMap(([group, count]) =>
      count === examples.labelCounts.sizes.at(group) ? examples.labels[group] : [],
    ),
  );
  return classes.length === 0
    ? earlier
    : [...new Set([...earlier, ...classes.filter((label) => !later.has(label)), ...later])];
}

/** The labels that the ends of the colour scale stand for. A few extreme ones must not leave the rest one colour. */
function labelRange({ examples }: Run['model']): [number, number] {
  const corpus = examples.cells;
  const labels: number[] = [];
  for (let row = 0; row < corpus.count; row += Math.ceil(corpus.count / 1000)) {
    if (corpus.has(row)) labels.push(examples.labelAt(row) as number);
  }
  const skipped = Math.floor(labels.sort((a, b) => a - b).length / 50);
  return [labels[skipped], labels.at(-1 - skipped)!];
}

function shapeOf(features: Feature[]): string {
  return JSON.stringify(features.map((feature) => [feature.name, feature.kind, wordsOf(feature)]));
}

function wordsOf(feature: Feature): string[] | undefined {
  return feature.kind === 'text'
    ? feature.categories
    : feature.kind === 'number'
      ? feature.levels
      : undefined;
}

/** The same values under features whose lists of words have changed, as an edit may add a category or a step. */
function reshaped(row: readonly number[], from: Feature[], to: Feature[]): number[] {
  return to.flatMap((feature, f) => {
    const { column, kind } = from[f];
    const word = wordsOf(from[f])?.find((_, i) =>
      kind === 'text' ? row[column + i] === 1 : i === Math.round(row[column]),
    );
    if (feature.kind === 'text') {
      return feature.categories.map((category) => Number(category === word));
    }
    const levels = wordsOf(feature);
    return levels ? Math.max(0, levels.indexOf(word!)) : row[column];
  });
}

/** The row on show and its classification, kept in step with the model while the element is visible. */
export class LiveQuery implements ReactiveController {
  scene?: Scene;
  /** Replaced on every change. NaN stands for an input that holds no number. */
  row: QueryRow = [];
  /** The latest answer, with the row that it is for. */
  answer?: Answer;
  error?: Error;
  /** The axes of a map that the user began with no examples. */
  #blank?: { features: Feature[]; base: Provenance['base'] };
  readonly #host: ReactiveControllerHost & HTMLElement & ViewProperties;
  readonly #session: ElementSession;
  readonly #emit: Emit;
  #done?: { version: number; row: readonly number[] };
  #view?: ViewProperties['view'];
  /** What has no scene, as its options do not fit its examples or a step could not be fitted. */
  #refused?: { version: number; model: Run['model'] };
  #busy = false;
  /** Whether the page or the user has set the row. Until then it is copied from an example, and fires no events. */
  #chosen = false;
  #picks = 0;
  /** Whose vectors the row has. */
  /** The user has stopped the embedder, which a search would start again. */
  paused = false;
  #embedderId?: string;

  constructor(
    host: ReactiveControllerHost & HTMLElement & ViewProperties,
    session: ElementSession,
    emit: Emit,
  ) {
    this.#emit = emit;
    this.#host = host;
    this.#session = session;
    host.addController(this);
  }

  get chosen(): boolean {
    return this.#chosen;
  }

  get incomplete(): boolean {
    const { length, texts } = this.row;
    return (
      this.row.some(Number.isNaN) || (texts?.[0].length === length && !texts[0].join('').trim())
    );
  }

  /** The id of the stored example that is on show, if the row is one. */
  get example(): number | undefined {
    const { model, provenance } = this.#session.state;
    const { id, base } = this.row.example ?? {};
    return base === provenance.base && model.examples.rowOf(id!) >= 0 ? id : undefined;
  }

  /** Whether the answer on show is for an earlier row or model, as while other work holds the queue. */
  get outdated(): boolean {
    return (
      !!this.answer &&
      (this.#session.loading ||
        this.answer.row !== this.row ||
        this.#done?.version !== this.#session.version)
    );
  }

  setNumbers(...values: [NumberFeature, number][]): void {
    const row = [...this.row];
    for (const [{ column }, value] of values) row[column] = value;
    this.#choose(withNumbers(this.row, row));
  }

  setText({ text: position }: RawFeature, text: string): void {
    this.#choose(
      Object.assign([...this.row], { texts: [this.row.texts![0].with(position, text)] }),
    );
  }

  /** With none, there is nothing to classify. */
  setPicture(picture?: Pixels): void {
    this.#choose(picture ? Object.assign([0], { picture }) : [NaN]);
  }

  /** Takes the values of an example, if the scene still has it. */
  takeExample(id: number): void {
    const { model, examplesVersion } = this.#session;
    const row = model.examples.rowOf(id);
    if (row >= 0 && this.scene?.examplesVersion === examplesVersion) {
      this.#choose(exampleRow(this.#session.state, this.scene.corpus, row));
    }
  }

  /** Takes the values of another example. */
  pickAnother(): void {
    const { model } = this.#session;
    if (
      this.scene?.examplesVersion !== this.#session.examplesVersion ||
      model.examples.size === 0
    ) {
      return;
    }
    // In a small table, the next pick may be the same.
    const rows = [1, 2, 3].map((step) =>
      pickedRow(this.#session.state, this.scene!.corpus, this.#picks + step),
    );
    const step = Math.max(
      0,
      rows.findIndex((row) => String([row, row.texts]) !== String([this.row, this.row.texts])),
    );
    this.#picks += step + 1;
    this.#choose(rows[step]);
  }

  /** Shows a map with these features, though there are no examples yet. */
  beginBlank(features: NumberFeature[]): void {
    this.#blank = { features, base: this.#session.state.provenance.base };
    this.scene = undefined;
    this.#choose(features.map(({ mean }) => mean));
  }

  /** Keeps the row where it is when the examples change. It is then a place, and no longer a stored example. */
  pin(): void {
    if (this.row.example) this.row = withNumbers(this.row, [...this.row]);
    this.#chosen = true;
  }

  setCategory({ column, categories }: TextFeature, position: number): void {
    const numbers = this.row.map((value, j) =>
      j >= column && j < column + categories.length ? Number(j === column + position) : value,
    );
    this.#choose(withNumbers(this.row, numbers));
  }

  /** Shows the result of the page's own `classify`. */
  show(answer: Answer): void {
    this.#choose(answer.row);
    this.answer = this.#done = answer;
    this.error = undefined;
  }

  /** Clears the view when the examples are gone, so that one storage key's data never shows under another. */
  hostUpdate(): void {
    const { state } = this.#session;
    if (
      !isBlank(state) ||
      !this.scene?.features.length ||
      this.#blank?.base === state.provenance.base
    ) {
      return;
    }
    this.scene = this.answer = this.error = undefined;
    if (!this.row.picture) this.row = [];
  }

  hostUpdated(): void {
    const { version, optionsVersion, loading } = this.#session;
    if (this.#view !== this.#host.view && this.row.example) this.#done = undefined;
    this.#view = this.#host.view;
    const current =
      this.#done?.version === version &&
      this.#done.row === this.row &&
      this.scene?.version === version;
    if (
      current ||
      (this.#refused?.version === version && this.#refused.model === this.#session.model) ||
      this.#busy ||
      this.paused ||
      loading ||
      this.#host.hidden ||
      !this.#host.isConnected
    ) {
      return;
    }
    // One refresh at a time: a drag then costs one search per answer, and answers keep their order.
    this.#busy = true;
    void this.#session
      .peek((run) => this.#refresh(run, optionsVersion), undefined, true)
      .catch((error: Error) => {
        this.#refused = { version, model: this.#session.model };
        // The inputs and the map of replaced examples would pass for those of the new ones.
        if (this.scene?.base !== this.#session.state.provenance.base) this.scene = undefined;
        this.#fail(error);
      })
      .finally(() => {
        this.#busy = false;
        this.#host.requestUpdate();
      });
  }

  #choose(row: QueryRow): void {
    this.row = row;
    this.#chosen = true;
    this.#host.requestUpdate();
  }

  async #refresh(run: Run, optionsVersion: number): Promise<void> {
    const { model, options, requested } = run;
    const { examplesVersion, blockingError } = this.#session;
    const version = optionsVersion + examplesVersion;
    checkTargets([model.examples.labelCounts.nonTarget], options.task);
    if (this.scene?.version !== version) {
      const description = await describe(run);
      const { corpus } = await trainingSetOf(model.examples, run.call.signal);
      const { base } = this.#session.state.provenance;
      const earlier = this.scene?.base === base ? this.scene : undefined;
      const empty = model.examples.size === 0;
      // A map stays when its last example is removed.
      if (empty) {
        description.features = (
          earlier ?? (this.#blank?.base === base ? this.#blank : description)
        ).features;
      }
      const shown = this.#done?.version === version && this.#done.row === this.row;
      const sameShape =
        !!this.scene && shapeOf(this.scene.features) === shapeOf(description.features);
      const pictures = showsPictures(model);
      if (pictures) {
        // What the camera or the pad shows outlasts any change of the examples.
        if (!shown && !this.row.picture && !(sameShape && earlier)) this.row = [NaN];
      } else if (!shown && !sameShape) {
        if (earlier?.features.length === description.features.length) {
          const numbers = reshaped(this.row, earlier.features, description.features);
          this.row = Object.assign(withNumbers(this.row, numbers), { example: this.row.example });
        } else this.#chosen = false;
      }
      if (!pictures && !this.#chosen && !empty && this.scene?.examplesVersion !== examplesVersion) {
        this.#embedderId = model.examples.schema?.embedder?.id;
        this.row = pickedRow(this.#session.state, corpus, (this.#picks = 0));
      }
      const sameLabels =
        this.scene?.examplesVersion === examplesVersion && this.scene.options.task === options.task;
      if (!shown && !sameLabels) this.answer = undefined;
      const classes = [...classesOf(model, options.task)];
      this.scene = {
        ...description,
        version,
        examplesVersion,
        classes,
        spellings: new Map(model.examples.schema?.spellings),
        slots: slotsOf(model, classes, base.nextId, earlier?.slots),
        range:
          options.task !== 'regression' ? undefined : empty ? earlier?.range : labelRange(model),
        calibrated: options.calibrate,
        options,
        requested,
        pictures,
        byTime: !!model.calibration?.ordered,
        opaque:
          model.examples.dimensions > MAX_UNNAMED &&
          (model.examples.schema?.features.length ?? 1) === 1 &&
          description.features.length > 1,
        selection: model.selection,
        editedSince: model.selection?.basis.edits !== model.examples.lineage.edits,
        corpus,
        base,
      };
      if (shown) return;
    }
    const { row } = this;
    const embedderId = model.examples.schema?.embedder?.id;
    if (embedderId !== this.#embedderId) delete row.vectors;
    this.#embedderId = embedderId;
    this.#done = { version, row };
    this.error = undefined;
    try {
      const { examples } = model;
      // The lesson's tree has every example, so its search and this one must see the same.
      const leftOut =
        this.#host.view === 'tree' || examples.size <= options.k ? undefined : this.example;
      const passing =
        leftOut === undefined
          ? undefined
          : { mask: new Uint8Array(examples.cells.count).fill(1), size: examples.size - 1 };
      for (const hidden of passing ? [...examples.cells.removed, examples.rowOf(leftOut!)] : []) {
        passing!.mask[hidden] = 0;
      }
      let own: Run = { ...run, passing, heldOut: !!passing };
      if (passing && (model.selection ?? model.calibration ?? examples.fields.group)) {
        own = await (await loadHeldOut()).withoutExample(own, examples.rowOf(leftOut!));
      }
      const found =
        examples.size === 0 || this.incomplete || blockingError
          ? undefined
          : await classify(own, (!row.vectors && row.picture) || row);
      // A text is embedded once, however often the numbers beside it or the options change.
      if (found?.row.vectors) row.vectors = found.row.vectors;
      if (found && row.picture) row.texts = found.row.raw;
      this.answer = found && {
        row,
        searched: found.row,
        result: found.result,
        version,
        passing: own.passing,
        leftOut,
      };
      if (found && this.#chosen) this.#emit('knn-prediction', found.result);
    } catch (error) {
      this.#fail(await worded(error));
    }
  }

  #fail(error: Error): void {
    this.answer = undefined;
    if (error.name === 'AbortError') return;
    this.error = error;
    this.#emit('knn-error', { error });
  }
}

export function showsPictures({ examples }: Run['model']): boolean {
  return examples.schema?.features[0].type === 'picture';
}
