/**
 * What docs/element.md says of a tab, written as plainly as possible and with no code from the product.
 * A document is `{ rows, nextId, page, k }`, and is never changed. The store holds whole documents.
 */

const BLANK = { rows: [], nextId: 0 };

export function documentOf(pairs, more) {
  return { rows: pairs.map(([x, label], id) => ({ id, x, label })), nextId: pairs.length, ...more };
}

const addedTo = (doc) => doc.rows.filter(({ id }) => id >= doc.page.size);

/** Whether it holds anything that the page's data would not bring back. */
const isOwn = (doc) =>
  doc.page
    ? addedTo(doc).length > 0 ||
      doc.rows.length !== doc.page.size ||
      doc.rows.some(({ id, label }) => label !== doc.page.file.pairs[id][1])
    : doc.rows.length > 0;

const isPristine = (doc) => !doc.byCall && !isOwn(doc);

/** Thrown with the code that the product's error must have. */
export class Refusal extends Error {}

export class ReferenceTab {
  doc = BLANK;
  steps = { undo: [], redo: [] };
  attributes = {};
  /** The k that was set, and whether a `load` has come since. */
  setK = undefined;
  clock = 0;
  connected = true;
  failed = false;
  /** The stored record that this tab saw last, and whether its document is that record's. */
  seen = undefined;
  mirrored = false;

  /** `world` has the `files`, the `stores` by key, and `full`. */
  constructor(world) {
    this.world = world;
  }

  get k() {
    return this.setK && this.setK.time > (this.doc.loadedAt ?? 0) ? this.setK.k : (this.doc.k ?? 1);
  }

  get hasOwnPageEdits() {
    return !!this.doc.page && isOwn(this.doc);
  }

  setOption(k) {
    this.setK = k === null ? undefined : { k, time: this.clock + 1 };
    this.clock++;
  }

  setAttributes(attributes) {
    const before = this.attributes;
    if (before.src === attributes.src && before.key === attributes.key) return;
    this.attributes = attributes;
    if (before.key !== attributes.key) {
      if (before.key) this.#become(BLANK);
      [this.seen, this.mirrored] = [undefined, false];
      const stored = this.#stored;
      const taken = stored?.doc && isOwn(stored.doc);
      if (attributes.key && isOwn(this.doc) && !taken) this.#write(this.doc, false);
    }
    this.sync();
    this.failed = false;
    if (!attributes.key || !isOwn(this.doc)) this.#showPage(!this.doc.restored);
  }

  sync() {
    const stored = this.#stored;
    if (stored === this.seen) return;
    const { seen, mirrored, doc } = this;
    [this.seen, this.mirrored] = [stored, !!stored?.doc];
    if (!stored || (!stored.doc && !mirrored)) return;
    if (!stored.doc) {
      this.replaced = true;
      this.#become(BLANK);
      this.#showPage(false);
    } else if (mirrored && stored.lineage === seen.lineage) {
      this.doc = { ...doc, rows: stored.doc.rows, nextId: stored.doc.nextId };
      for (const list of Object.values(this.steps)) {
        list.splice(0, list.findLastIndex((step) => step.doc) + 1);
      }
    } else {
      const sameIds =
        doc.page && doc.page.file === stored.doc.page?.file && addedTo(doc).length === 0;
      this.replaced ||= !sameIds;
      this.#become({
        ...stored.doc,
        loadedAt: undefined,
        restored: true,
        byCall: !stored.doc.page,
      });
      this.failed = false;
    }
  }

  add(pairs) {
    this.#startEdit();
    const rows = pairs.map(([x, label], i) => ({ id: this.doc.nextId + i, x, label }));
    this.#record(this.#edit({ add: rows }, rows.length));
    return rows.map(({ id }) => id);
  }

  remove(ids) {
    this.#startEditOf(ids);
    this.#record(this.#edit({ drop: ids }));
  }

  relabel(id, to) {
    this.#startEditOf([id]);
    const from = this.doc.rows.find((row) => row.id === id).label;
    if (from !== to) this.#record(this.#edit({ relabel: { id, from, to } }));
  }

  removeClass(label) {
    this.#startEdit();
    const ids = this.doc.rows.filter((row) => row.label === label).map(({ id }) => id);
    if (ids.length === 0) throw new Refusal('unknownClass');
    this.#record(this.#edit({ drop: ids }));
  }

  fit(pairs) {
    this.#replace(({ k, loadedAt }) => documentOf(pairs, { byCall: true, k, loadedAt }));
  }

  load(pairs, k) {
    this.#replace(() => documentOf(pairs, { byCall: true, k, loadedAt: this.clock }));
  }

  reset() {
    const page = this.#fetch();
    this.#replace(() => page ?? BLANK);
  }

  travel(direction) {
    this.#syncOrRefuse();
    for (const list = this.steps[direction]; list.length > 0; list.pop()) {
      const step = list.at(-1);
      const inverse = step.doc ? this.#swap(step.doc) : this.#edit(step);
      if (!inverse) continue;
      list.pop();
      this.steps[direction === 'undo' ? 'redo' : 'undo'].push(inverse);
      if (this.doc.nextId > 0 || this.doc.byCall) this.failed = false;
      return true;
    }
    return false;
  }

  get #stored() {
    return this.world.stores.get(this.attributes.key);
  }

  #fetch() {
    const { src } = this.attributes;
    if (!src) return undefined;
    const file = this.world.files[src];
    if (!file) throw new Refusal('fetchFailed');
    return documentOf(file.pairs, { page: { file, size: file.pairs.length }, k: file.k });
  }

  #showPage(undoable) {
    const { doc } = this;
    let next;
    try {
      next = this.#fetch();
    } catch {
      this.failed = true;
      if (doc.nextId === 0 && !doc.byCall) return;
    }
    if (next && isPristine(doc) && doc.page?.file === next.page.file) {
      this.doc = { ...doc, restored: false };
      return;
    }
    if (!next && !this.failed && !(doc.page && isPristine(doc))) return;
    const hasSteps = this.steps.undo.length + this.steps.redo.length > 0;
    this.#record((doc.nextId > 0 || doc.byCall) && (undoable || hasSteps) ? { doc } : undefined);
    const inherits = next && next.k === undefined && doc.loadedAt !== undefined;
    this.doc = inherits ? { ...next, k: doc.k, loadedAt: doc.loadedAt } : (next ?? BLANK);
    this.mirrored = false;
  }

  #startEditOf(ids) {
    this.replaced = false;
    this.#startEdit();
    if (this.replaced) throw new Refusal('replacedElsewhere');
    if (ids.some((id) => !this.doc.rows.some((row) => row.id === id))) {
      throw new Refusal('unknownId');
    }
  }

  #startEdit() {
    if (this.failed) throw new Refusal('fetchFailed');
    this.#syncOrRefuse();
  }

  /** Another tab's reset makes this one load the page's data, which can fail. */
  #syncOrRefuse() {
    const { doc } = this;
    this.sync();
    if (this.failed && this.doc !== doc) throw new Refusal('fetchFailed');
  }

  /** Gives the step that takes it back, or nothing if it changes nothing. */
  #edit({ add = [], drop = [], relabel }, newIds = 0) {
    const changed = this.doc.rows.find(
      ({ id, label }) => id === relabel?.id && label === relabel.from,
    );
    const dropped = this.doc.rows.filter(({ id }) => drop.includes(id));
    if (add.length + dropped.length === 0 && !changed) return undefined;
    const rows = [...this.doc.rows.filter((row) => !dropped.includes(row)), ...add]
      .map((row) => (row === changed ? { ...row, label: relabel.to } : row))
      .sort((a, b) => a.id - b.id);
    const doc = { ...this.doc, rows, nextId: this.doc.nextId + newIds };
    this.#write(doc, this.mirrored);
    this.doc = doc;
    return {
      add: dropped,
      drop: add.map(({ id }) => id),
      relabel: changed && { id: changed.id, from: relabel.to, to: relabel.from },
    };
  }

  #replace(make) {
    this.sync();
    this.#record(this.#swap(make(this.doc)));
    this.failed = false;
  }

  #swap(doc) {
    if (!isPristine(doc)) this.#write(doc, false);
    else if (this.seen && this.world.full) this.#wipe();
    else if (this.seen) this.#write(undefined, false);
    const inverse = { doc: this.doc };
    this.doc = doc;
    return inverse;
  }

  #write(doc, sameIds) {
    if (!this.attributes.key) return;
    if (this.world.full) throw new Refusal('storageFull');
    this.seen = { doc, lineage: sameIds ? this.seen.lineage : {} };
    this.mirrored = !!doc;
    this.world.stores.set(this.attributes.key, this.seen);
    this.world.announce(this);
  }

  #wipe() {
    [this.seen, this.mirrored] = [undefined, false];
    this.world.stores.delete(this.attributes.key);
    this.world.announce(this);
  }

  #record(step) {
    this.steps = { undo: [...this.steps.undo, ...(step ? [step] : [])], redo: [] };
  }

  #become(doc) {
    this.doc = doc;
    this.steps = { undo: [], redo: [] };
  }
}
