/** Two tabs do random things, and after each the session must agree with a plain reference. */
import { it } from 'node:test';
import { generator, times } from '../../support/data.js';
import { expect, until } from '../../support/expect.js';
import { ALL } from '../../support/extent.js';
import { memoryStores } from '../../support/memory-store.js';
import * as oracle from '../../support/oracle.js';
import { ReferenceTab, Refusal } from '../../support/reference-tab.js';
import { importSource } from '../../support/source.js';

const { KnnClassifier } = await importSource('core.ts');
const { pageError } = await importSource('element/state/messages.ts');
const { storageError } = await importSource('features/storage/messages.ts');
const { classify } = await importSource('model/prediction.ts');
const { listExamples } = await importSource('model/list-examples.ts');
const { ElementSession } = await importSource('element/state/element-session.ts');

const SEEDS = Number(process.env.TEST_SEEDS ?? (ALL ? 120 : 24));
const STEPS = 70;

const split = (pairs) => [pairs.map(([x]) => [x]), pairs.map(([, label]) => label)];

async function modelBytes(pairs, k) {
  const knn = new KnnClassifier({ k });
  await knn.fit(...split(pairs));
  return knn.save();
}

/** Both sides' worlds: the files on the server, and the stores of the browser. */
async function setUp(random, auto) {
  const pick = (list) => list[random.integer(list.length)];
  let serial = 0;
  // Every example has its own value, so that one in the wrong place cannot pass for another.
  const pairs = (count) => times(count, () => [++serial * 1.5, pick(['a', 'b', 'c'])]);
  const profile = memoryStores();
  const tabs = [];
  const world = { files: {}, stores: new Map(), full: false };
  world.announce = (writer) => {
    for (const { reference } of tabs) {
      if (
        reference !== writer &&
        reference.connected &&
        reference.attributes.key === writer.attributes.key
      ) {
        reference.sync();
      }
    }
  };
  async function publish(src) {
    const file = {
      pairs: pairs(auto ? 12 : 4),
      k: src === 'model' ? 2 + random.integer(2) : undefined,
    };
    const content = file.k
      ? await modelBytes(file.pairs, file.k)
      : `x,label\n${file.pairs.join('\n')}`;
    world.files[src] = Object.assign(file, { blob: new Blob([content]) });
  }
  function open() {
    const session = new ElementSession({
      async download(url) {
        await new Promise(setImmediate);
        if (!world.files[url]) throw pageError('fetchFailed', { url, status: 503 });
        return world.files[url].blob;
      },
      mayHaveChildTable: () => false,
      readChildTable: async () => undefined,
      openStore: async (key) => profile.open(key),
      emit() {},
      redraw() {},
    });

    if (!auto) session.setOption('scale', 'none');
    session.setConnected(true);
    return { session, reference: new ReferenceTab(world) };
  }
  for (const src of ['one', 'two', 'model']) await publish(src);
  tabs.push(open(), open());
  return { random, pick, pairs, profile, world, tabs, publish, open };
}

function setAttributes({ session, reference }, attributes) {
  const { src, key } = attributes;
  if (src === reference.attributes.src && key === reference.attributes.key) return undefined;
  session.setAttributes({ src, storageKey: key, read: {}, fit: {} });
  reference.setAttributes(attributes);
  return session.ready.catch(({ code }) => expect(code).to.equal('fetchFailed'));
}

/** Makes a call on both sides. They must give the same result, or be refused with the same code. */
async function both(actual, expected) {
  const outcome = await actual.catch((error) => ({ refused: error.code ?? error }));
  try {
    const value = expected();
    expect(outcome?.refused).to.equal(undefined);
    if (value !== undefined) expect(outcome).to.eql(value);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    expect(outcome).to.eql({ refused: error.message });
  }
}

const ACTIONS = {
  add({ session, reference }, { pairs, random }) {
    const added = pairs(1 + random.integer(2));
    return both(session.add(...split(added), {}), () => reference.add(added));
  },
  remove({ session, reference }, { pick }) {
    const ids = [pick([...reference.doc.rows.map(({ id }) => id), 999])];
    return both(session.remove(ids), () => reference.remove(ids));
  },
  relabel({ session, reference }, { pick }) {
    const [id, label] = [
      pick([...reference.doc.rows.map((row) => row.id), 999]),
      pick(['a', 'b', 'c']),
    ];
    return both(session.relabel(id, label), () => reference.relabel(id, label));
  },
  removeClass({ session, reference }, { pick }) {
    const label = pick(['a', 'b', 'c']);
    return both(session.removeClass(label), () => reference.removeClass(label));
  },
  fit({ session, reference }, { pairs }) {
    const rows = pairs(3);
    return both(session.fit(...split(rows)), () => reference.fit(rows));
  },
  clear: ({ session, reference }) => both(session.clear(), () => reference.fit([])),
  async load({ session, reference }, { pairs }) {
    const rows = pairs(4);
    await both(session.load(await modelBytes(rows, 4), {}), () => reference.load(rows, 4));
  },
  reset: ({ session, reference }) => both(session.reset({}), () => reference.reset()),
  undo: ({ session, reference }) =>
    both(session.travel('undo', {}), () => reference.travel('undo')),
  redo: ({ session, reference }) =>
    both(session.travel('redo', {}), () => reference.travel('redo')),

  async cancel({ session, reference }, { pick, pairs }) {
    if (reference.failed || !reference.connected) return;
    const aborter = new AbortController();
    const onProgress = pick([() => aborter.abort(), () => expect.fail('the listener failed')]);
    const call = { signal: aborter.signal, onProgress };
    const started = pick([
      () => session.add(...split(pairs(1)), call),
      () => session.fit(...split(pairs(2)), call),
      () => session.reset(call),
      () => session.travel('undo', call),
    ])();
    expect(
      await started.then(
        () => 'resolved',
        () => 'rejected',
      ),
    ).to.equal('rejected');
  },
  async whenFull(tab, scene) {
    const { world, profile, pick } = scene;
    [world.full, profile.failure] = [true, storageError('storageFull', { key: '' })];
    await ACTIONS[pick(['add', 'remove', 'fit', 'undo', 'reset'])](tab, scene);
    [world.full, profile.failure] = [false, undefined];
  },
  /** Which tab comes first is free, so the reference follows the order of the ids. */
  async race(_, { tabs, pairs }) {
    if (tabs.some(({ reference }) => reference.failed || !reference.connected)) return;
    const order = [];
    await Promise.all(
      tabs.map(async ({ session, reference }) => {
        const added = pairs(1);
        order.push({ reference, added, ids: await session.add(...split(added), {}) });
      }),
    );
    for (const { reference, added, ids } of order) expect(ids).to.eql(reference.add(added));
  },

  setK({ session, reference }, { pick }) {
    const k = pick([null, 1, 2, 3]);
    session.setOption('k', k && String(k));
    reference.setOption(k);
  },
  setSrc: (tab, { pick }) =>
    setAttributes(tab, {
      ...tab.reference.attributes,
      src: pick([undefined, 'one', 'one', 'two', 'model']),
    }),
  setKey: (tab, { pick }) =>
    setAttributes(tab, {
      ...tab.reference.attributes,
      key: pick([undefined, 'first', 'first', 'second']),
    }),
  toggleConnection({ session, reference }) {
    session.setConnected((reference.connected = !reference.connected));
    if (reference.connected) reference.sync();
  },
  async reload(tab, { tabs, open, world }) {
    tab.session.setConnected(false);
    const fresh = (tabs[tabs.indexOf(tab)] = open());
    await setAttributes(fresh, tab.reference.attributes);
    const { doc, attributes, hasOwnPageEdits } = fresh.reference;
    const file = world.files[attributes.src];
    if (hasOwnPageEdits && file && file !== doc.page.file) {
      await until(() => fresh.session.state.provenance.update);
    }
  },
  changeFile: (_, { pick, publish }) => publish(pick(['one', 'two', 'model'])),
  breakFile: (_, { pick, world }) => delete world.files[pick(['one', 'two', 'model'])],
  wipe(_, { profile, world }) {
    profile.wipe();
    world.stores.clear();
  },
};

const LIKELIER = [
  'add',
  'add',
  'add',
  'remove',
  'remove',
  'relabel',
  'undo',
  'undo',
  'undo',
  'redo',
  'redo',
  'changeFile',
];

/** What was chosen must be a fresh fit's choice, unless under a fifth of the examples have changed since. */
async function compareSelection({ model, requested, options }, rows) {
  const { selection, examples } = model;
  if ((requested.k !== 'auto' && requested.scale !== 'auto') || rows.length === 0) return;
  const changed = examples.lineage.edits - selection.basis.edits;
  expect(changed).to.be.below(selection.basis.size / 5);
  if (changed > 0) return;
  const fresh = new KnnClassifier({ k: requested.k, scale: requested.scale });
  await fresh.fit(...split(rows.map(({ x, label }) => [x, label])));
  expect(options).to.include({ k: fresh.options.k, scale: fresh.options.scale });
}

async function compare({ session, reference }) {
  const { rows } = reference.doc;
  const { ids, data, labels } = await session.peek((run) => listExamples(run, {}));
  expect(labels.map((label, i) => ({ id: ids[i], x: data[i], label }))).to.eql(rows);
  // The reference has the default of 1 where the session chooses.
  const k = session.requested.k === 'auto' && reference.k === 1 ? session.options.k : reference.k;
  await compareSelection(session, rows);
  expect({
    k: session.options.k,
    failed: !!session.blockingError,
    undo: session.can('undo'),
    redo: session.can('redo'),
  }).to.eql({
    k,
    failed: reference.failed,
    undo: reference.steps.undo.length > 0,
    redo: reference.steps.redo.length > 0,
  });
  if (rows.length < k) return;
  const { learned } = session.model.selection ?? {};
  const query = [rows.at(-1).x - 2];
  const { result } = await session.peek((run) => classify(run, query));
  const expected = oracle.classify(
    rows.map(({ x }) => [x]),
    rows.map(({ label }) => label),
    query,
    {
      k,
      scale: session.options.scale,
      weights: session.options.weights,
      learned,
    },
  );
  expect([result.label, result.neighbors.map(({ id }) => id)]).to.eql([
    expected.label,
    expected.neighbors.map(({ id }) => rows[id].id),
  ]);
}

async function play(seeds, auto) {
  const names = [...Object.keys(ACTIONS), ...LIKELIER];
  for (let seed = 0; seed < seeds; seed++) {
    const scene = await setUp(generator(seed), auto);
    const { pick, tabs, random } = scene;
    const start = {
      src: pick([undefined, 'one', 'model']),
      key: pick([undefined, 'first', 'first']),
    };
    const trail = [JSON.stringify(start)];
    for (const tab of tabs) await setAttributes(tab, start);
    try {
      for (let step = 0; step < STEPS; step++) {
        const [name, which] = [pick(names), random.integer(2)];
        trail.push(`${which}:${name}`);
        await ACTIONS[name](tabs[which], scene);
        for (const tab of tabs) await compare(tab);
      }
    } catch (error) {
      error.message += `\nSeed ${seed}: ${trail.join(' ')}`;
      throw error;
    }
  }
}

it('agrees with the reference through random loads, edits, failures and reloads', () =>
  play(SEEDS, false));

it('does so under auto, with a selection that follows the examples', () => play(SEEDS / 4, true));
