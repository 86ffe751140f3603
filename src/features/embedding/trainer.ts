/** Trains the embedding by neighbourhood components analysis. */
import { subProgress, type CallOptions } from '../../base/call.js';
import { randomSequence } from '../../base/sampling.js';
import { abortable, forEachInBlocks } from '../../base/scheduling.js';
import type { Examples } from '../../model/examples/examples.js';
import { featureRowsOf } from '../../model/examples/training-set.js';
import { costOfTexts } from '../text/tf-idf.js';
import { descend, Parameters } from '../training/descent.js';
import type { TrainingArena } from '../training/kernels.js';
import { NcaLoss, type Supervision } from '../training/nca.js';
import { BagWriter, tokensOf } from './bags.js';
import { HIDDEN, tokenCount, type Embedding, type Tokens } from './embedding.js';
import { Network, openNetworkArena, type Bags } from './network.js';

interface Recipe {
  width: number;
  batch: number;
  /** The points' length while they are trained, which sets how sharp the softmax is. */
  radius: number;

  /** How often each row is seen, within the least and the most steps. */
  passes: number;
  least: number;
  most: number;
  /** How many times as many steps the map then takes on all rows. */
  finalEffort: number;
  /** How much the rectified layer adds to a point at the start, and Adam's rate for it. */
  headSpread: number;
  headRate: number;
  /** The most unlearned coordinates that a point keeps, and their factor. */
  plain: [width: number, factor: number];
}

const FOR_TABLES: Recipe = {
  width: 32,
  batch: 128,
  radius: 12,

  passes: 10,
  least: 60,
  most: 300,
  finalEffort: 0.6,
  headSpread: 1,
  headRate: 0.01,
  plain: [32, 0.2],
};

/** A few rows part their classes sooner than they order their amounts. */
const FOR_AMOUNTS: Recipe = { ...FOR_TABLES, least: 100 };

const FOR_TEXT: Recipe = {
  width: 64,
  batch: 320,
  radius: 8,

  passes: 4,
  least: 60,
  most: 300,
  finalEffort: 1.8,
  headSpread: 0,
  headRate: 0.002,
  plain: [64, 0.3],
};

/** A pretrained model has parted the classes already, so only near rivals need pushing away. */
const FOR_VECTORS: Recipe = { ...FOR_TEXT, radius: 24, passes: 6, least: 80, finalEffort: 0.5 };

/** On few rows the final training takes this share of the least steps. More would make the map surer than the folds' maps, which it is calibrated on. */
const LEAST_FINAL = 0.6;

/** The share of a bag that a step keeps. */
const KEEP = { features: 0.82, terms: 0.5 };

const FLOOR = 0.02;

/** Adam's rates. A term is seldom met, so it moves faster. */
const RATES = { features: 0.01, terms: 0.03 };

/** A step keeps about this many entries of a long text's bag. */
const MAX_ENTRIES = 200;

export class Trainer {
  readonly #arena: TrainingArena;
  readonly #tokens: Tokens;
  readonly #labels: Supervision;
  readonly #recipe: Recipe;
  readonly #bags: Bags;
  readonly #drawn: Bags;
  readonly #at: Record<'rows' | 'touched', number>;
  readonly #table: Parameters;
  readonly #head: Parameters;
  readonly #network: Network;

  readonly #spreads: Float32Array;

  private constructor(
    arena: TrainingArena,
    tokens: Tokens,
    bags: BagWriter,
    labels: Supervision,
    recipe: Recipe,
  ) {
    const { width, batch } = recipe;
    const count = tokenCount(tokens);
    const lengths = Uint32Array.from(bags.starts.slice(1), (end, i) => end - bags.starts[i]).sort();
    const at = arena.allocateAll({
      starts: 4 * bags.starts.length,
      entries: bags.entries.byteLength,
      drawnStarts: 4 * (batch + 1),
      drawnEntries: 8 * lengths.subarray(-batch).reduce((a, b) => a + b, 1),
      rows: 4 * batch,
      touched: count,
    });
    arena.u32(at.starts, bags.starts.length).set(bags.starts);
    arena.u32(at.entries, bags.entries.length).set(bags.entries);
    [this.#arena, this.#tokens, this.#labels, this.#recipe] = [arena, tokens, labels, recipe];
    this.#bags = this.#at = at;
    this.#drawn = { starts: at.drawnStarts, entries: at.drawnEntries };
    this.#table = new Parameters(arena, count, HIDDEN);
    this.#head = new Parameters(arena, HIDDEN, width);
    const layers = { width, table: this.#table.values, head: this.#head.values };
    this.#network = new Network(arena, layers, batch);
    this.#spreads = bags.spreads();
  }

  /** For examples with none removed. `factors` are the user's, by feature. */
  static async of(
    sample: Examples,
    labels: Supervision,
    factors: Float64Array,
    call: CallOptions,
  ): Promise<Trainer> {
    const { encoding } = sample;
    const tokens = await tokensOf(sample, factors, subProgress(call, 0, 0.5));
    const rows = await featureRowsOf(sample, call.signal);
    const bags = new BagWriter(tokens, encoding);
    const cost = 8 * (sample.dimensions + tokens.centres.length) + costOfTexts(rows.raw);
    await forEachInBlocks(rows.count, cost, subProgress(call, 0.5, 1), (row) =>
      bags.write(rows, row),
    );
    const forTables = labels.regression ? FOR_AMOUNTS : FOR_TABLES;
    const recipe = !bags.hasTexts ? forTables : sample.schema!.embedder ? FOR_VECTORS : FOR_TEXT;
    const arena = await abortable(openNetworkArena(), call.signal);
    return new Trainer(arena, tokens, bags, labels, recipe);
  }

  /** Begins again from a random map. */
  async reset(signal?: AbortSignal): Promise<void> {
    const { width } = this.#recipe;
    const random = randomSequence();
    const table = this.#arena.f32(this.#table.values, this.#spreads.length * HIDDEN);
    await forEachInBlocks(this.#spreads.length, HIDDEN, { signal }, (token) => {
      const size = this.#spreads[token] / Math.sqrt(HIDDEN);
      for (let j = 0, bits = 0; j < HIDDEN; j++, bits >>= 1) {
        if (j % 32 === 0) bits = (random() * 2 ** 32) | 0;
        table[token * HIDDEN + j] = size * (2 * (bits & 1) - 1);
      }
    });
    const head = this.#arena.f32(this.#head.values, HIDDEN * width);
    head.set(head.map(() => (this.#recipe.headSpread * (2 * random() - 1)) / Math.sqrt(HIDDEN)));
  }

  /** Goes on from the present map, on these rows alone. A `final` training is the one that follows a fold's. */
  async train(rows: Uint32Array, final: boolean, call: CallOptions): Promise<void> {
    const [arena, at] = [this.#arena, this.#at];
    const { width, batch, radius, passes, least, most, finalEffort, headRate } = this.#recipe;
    const size = Math.min(batch, rows.length);
    const effort = final ? finalEffort : 1;
    const steps = Math.ceil(
      Math.max(
        least * (final ? Math.min(effort, LEAST_FINAL) : 1),
        effort * Math.min(most, (passes * rows.length) / batch),
      ),
    );
    const loss = new NcaLoss(arena, this.#labels, { size, queries: size, width, floor: FLOOR });
    const gradient = {
      table: this.#table.gradient,
      head: this.#head.gradient,
      touched: at.touched,
    };
    const [keys, tokens] = [this.#tokens.keys.length, this.#spreads.length];
    let seed = 0;
    this.#table.restart();
    this.#head.restart();
    await descend(rows, size, steps, call, (drawn, pace) => {
      this.#draw(drawn, Math.imul(++seed, 0x9e3779b1));
      this.#network.forward(this.#drawn, size, radius, loss.points);
      loss.differentiate(drawn);
      this.#network.backward(this.#drawn, size, radius, loss, gradient);
      this.#table.update(RATES.features * pace, 0, keys, at.touched);
      this.#table.update(RATES.terms * pace, keys, tokens, at.touched);
      this.#head.update(headRate * pace);
    });
  }

  /** The present map, with its tokens' vectors rounded to a byte a number. */
  async embedding(signal?: AbortSignal): Promise<Embedding> {
    const { width } = this.#recipe;
    const steps = new Float32Array(this.#spreads.length);
    const codes = new Uint8Array(steps.length * HIDDEN);
    const table = this.#arena.f32(this.#table.values, codes.length);
    await forEachInBlocks(steps.length, 2 * HIDDEN, { signal }, (token) => {
      const [first, last] = [token * HIDDEN, (token + 1) * HIDDEN];
      let largest = 1e-30;
      for (let j = first; j < last; j++) largest = Math.max(largest, Math.abs(table[j]));
      steps[token] = largest / 127;
      for (let j = first; j < last; j++) codes[j] = 128.5 + table[j] / steps[token];
    });
    const head = this.#arena.f32(this.#head.values, HIDDEN * width).slice();
    const [most, factor] = this.#recipe.plain;
    const counted = this.#spreads.filter(Boolean).length;
    return {
      ...this.#tokens,
      codes,
      steps,
      head,
      plain: Float32Array.of(Math.min(most, counted), factor),
    };
  }

  #draw(rows: Uint32Array, seed: number): void {
    const { starts, entries } = this.#bags;
    this.#arena.u32(this.#at.rows, rows.length).set(rows);
    this.#arena.kernels.drawBags(
      starts,
      entries,
      this.#at.rows,
      rows.length,
      KEEP.features,
      this.#tokens.keys.length,
      KEEP.terms,
      MAX_ENTRIES,
      seed,
      this.#drawn.starts,
      this.#drawn.entries,
    );
  }
}
