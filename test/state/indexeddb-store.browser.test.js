import '../../src/index.ts';
import { times } from '../support/data.js';
import { heard, mount, shown } from '../support/element.js';
import { expect, rejects, until } from '../support/expect.js';
import { TEXTBOOK } from '../support/fixtures.js';

let key = 0;
beforeEach(() => void key++);
afterEach(() => document.body.replaceChildren());

async function open(attributes = 'hidden') {
  const element = mount(
    `<knn-classifier storage-key="test ${key}" ${attributes}></knn-classifier>`,
  );
  await element.ready;
  return element;
}

async function withBroken(prototype, name, error, work) {
  const original = prototype[name];
  prototype[name] = () => {
    throw error;
  };
  try {
    await work();
  } finally {
    prototype[name] = original;
  }
}

it('restores every kind of edit, with its ids', async () => {
  const element = await open();
  await element.fit(...TEXTBOOK);
  await element.add(
    [
      [0, 0],
      [1, 1],
    ],
    ['a', 'b'],
  );
  await element.remove(1);
  await element.removeClass('a');
  await rejects(element.remove(99), '99');
  await rejects(element.add([1, 2, 3], 'c'), '3 dimensions');
  const again = await open();
  expect([...(await again.examples()).ids]).to.eql([0, 2, 3, 4, 5, 7]);
  expect(await again.examples()).to.eql(await element.examples());
  await again.clear();
  expect((await open()).size).to.equal(0);
});

it('loses nothing when two elements teach at once, across snapshots', async () => {
  const both = [await open(), await open()];
  const ids = await Promise.all(times(300, (i) => both[i % 2].add([i], String(i))));
  const stored = await (await open()).examples();
  expect(ids.map(([id]) => stored.labels[id])).to.eql(times(300, String));
  await until(() => both.every(({ size }) => size === 300));
});

it('lets stored examples stand in for src, and says so', async () => {
  const first = await open('hidden src="/data/iris.csv"');
  await first.add({ sepal_length: 9, sepal_width: 9, petal_length: 9, petal_width: 9 }, 'giant');
  const second = await open('src="/data/wine.csv"');
  expect([second.size, await second.predict([9, 9, 9, 9])]).to.eql([151, ['giant']]);
  second.src = '/data/penguins.csv';
  await second.ready;
  expect(second.size).to.equal(151);
  await until(() => shown(second, 'notice')?.includes('stored in this browser'));
});

it('stores nothing of src until it is edited', async () => {
  await open('hidden src="/data/iris.csv"');
  expect((await open('hidden src="/data/wine.csv"')).size).to.equal(178);
});

it('keeps both edits when two elements start from the same src', async () => {
  const both = [
    await open('hidden src="/data/textbook.csv"'),
    await open('hidden src="/data/textbook.csv"'),
  ];
  await Promise.all(both.map((element, i) => element.add([i, i], `new ${i}`)));
  expect((await open()).size).to.equal(8);
});

it('stores the examples that it has when the key is set', async () => {
  const element = mount('<knn-classifier hidden></knn-classifier>');
  await element.fit(...TEXTBOOK);
  element.storageKey = `test ${key}`;
  await element.ready;
  expect((await open()).size).to.equal(6);
});

it('refuses to remove by ids that another tab has given a new meaning', async () => {
  const stale = await open();
  await stale.fit(...TEXTBOOK);
  stale.remove();
  await (await open()).fit([[0], [1]], ['a', 'b']);
  await rejects(stale.remove(0), 'Another tab');
  expect((await open()).size).to.equal(2);
});

it('keeps its attributes over the options of a model that another tab loaded', async () => {
  const other = await open('hidden k="3"');
  await other.fit(...TEXTBOOK);
  const element = await open('hidden k="2"');
  // Detached, it hears of the other tab's model only when it makes an edit.
  element.remove();
  await other.load(await other.save());
  await element.add([0, 0], 1);
  expect((await element.neighbors([0, 0])).k).to.equal(2);
});

it("keeps a loaded model's options when another option is set during the load", async () => {
  const other = await open('hidden k="3"');
  await other.fit(...TEXTBOOK);
  const element = await open('hidden k="2"');
  const loading = element.load(await other.save());
  element.backend = 'scan';
  await loading;
  await other.add([0, 0], 1);
  await until(() => element.size === 7);
  expect([element.k, (await element.neighbors([0, 0])).k]).to.eql([3, 3]);
});

it('rejects, and changes nothing, when the store is full', async () => {
  const element = await open();
  await element.fit(...TEXTBOOK);
  const errors = heard(element, 'knn-error');
  await withBroken(
    IDBObjectStore.prototype,
    'add',
    new DOMException('', 'QuotaExceededError'),
    async () => {
      await rejects(element.add([0, 0], 'a'), 'storage is full');
      await rejects(element.fit([[0]], ['a']), 'storage is full');
    },
  );
  expect([element.size, (await open()).size, errors.length]).to.eql([6, 6, 2]);
});

it('rejects when the store is forbidden', async () => {
  await withBroken(IDBFactory.prototype, 'open', new DOMException('denied', 'SecurityError'), () =>
    rejects(open(), `test ${key}`, 'denied'),
  );
});

it('opens a store of version 1', async () => {
  await open();
  const bytes = new Uint8Array(await (await fetch('/test/fixtures/model-v1.knn')).arrayBuffer());
  const changes = [
    { type: 'model', bytes, withOptions: true },
    { type: 'add', rows: { data: Uint8Array.of(9, 1, 0), dimensions: 3 }, labels: ['new'] },
    { type: 'remove', ids: [0] },
    { type: 'removeClass', label: 'b' },
  ];
  const database = await new Promise(
    (resolve) =>
      (indexedDB.open('knn-classifier', 1).onsuccess = ({ target }) => resolve(target.result)),
  );
  const transaction = database.transaction('entries', 'readwrite');
  changes.forEach((change, i) =>
    transaction
      .objectStore('entries')
      .add({ key: `test ${key}`, position: i + 1, generation: 1, change }),
  );
  await new Promise((resolve) => (transaction.oncomplete = resolve));
  database.close();
  const element = await open();
  const { ids, labels } = await element.examples();
  expect([[...ids], labels, element.k]).to.eql([[3, 4, 5], ['007', 7, 'new'], 2]);
});
