import { KnnClassifier } from '../../../src/index.ts';
import { times } from '../../support/data.js';
import { button, heard, mount, served, shown, urlOf } from '../../support/element.js';
import { expect, rejects, until } from '../../support/expect.js';
import { TEXTBOOK } from '../../support/fixtures.js';
import { earlierVote } from '../../fixtures/earlier-vote.js';
import { expectWhole } from '../../support/released.js';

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
  const second = await open('k="1" src="/data/wine.csv"');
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

it('gives up the stored examples even where no entry can be written', async () => {
  const element = await open();
  await element.fit(...TEXTBOOK);
  await withBroken(
    IDBObjectStore.prototype,
    'add',
    new DOMException('', 'QuotaExceededError'),
    () => element.clear(),
  );
  expect([element.size, (await open()).size]).to.eql([0, 0]);
  await element.add([1], 'a');
  expect(await labelsOf(await open())).to.eql(['a']);
});

it('stores labels that were corrected and sample weights, and undoes them', async () => {
  const element = await open('hidden k="3"');
  await element.fit([[0], [1], [2]], ['a', 'a', 'b'], { sampleWeights: [1, 1, 5] });
  await element.add([3], 'c', { sampleWeights: [0.5] });
  await element.relabel(2, 'd');
  await element.remove(2);
  await element.undo();
  const again = await open('hidden k="3"');
  const { labels, sampleWeights } = await again.examples();
  expect([labels, [...sampleWeights]]).to.eql([
    ['a', 'a', 'd', 'c'],
    [1, 1, 5, 0.5],
  ]);
  expect(await again.predict([0])).to.eql(['d']);
});

it('stores the task with the labels that were added for it', async () => {
  const src = `hidden src="${served(`x,price\n${times(40, (i) => `${i},${i * 1.5 + 0.25}`).join('\n')}`).url}"`;
  const element = await open(src);
  expect(element.options.task).to.equal('regression');
  element.task = 'classification';
  await element.add([99], 'unsold');
  const again = await open(`${src} k="1"`);
  expect([again.options.task, await again.predict([99])]).to.eql(['classification', ['unsold']]);
});

it('rejects when the store is forbidden', async () => {
  await withBroken(IDBFactory.prototype, 'open', new DOMException('denied', 'SecurityError'), () =>
    rejects(open(), `test ${key}`, 'denied'),
  );
});

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const typed = (_, value) =>
  value?.typedArray ? window[value.typedArray].from(value.values) : value;
const RELEASED = JSON.parse(
  await (await fetch('/test/fixtures/release-0.1.0/stores.json')).text(),
  typed,
);
for (const [name, { entries, expected }] of Object.entries(RELEASED)) {
  it(`opens a store of release 0.1.0 whole, and goes on from it: ${name}`, async () => {
    // With no wait between the two, an earlier test's element cannot open the present version first.
    indexedDB.deleteDatabase('knn-classifier');
    const opening = indexedDB.open('knn-classifier', 1);
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore('entries', { keyPath: ['key', 'position'] });
    const database = await settled(opening);
    const store = database.transaction('entries', 'readwrite').objectStore('entries');
    await Promise.all(entries.map((entry) => settled(store.add({ ...entry, key: `test ${key}` }))));
    database.close();
    const attributes = `hidden src="/data/iris.csv" ${earlierVote(expected.options)}`;
    await expectWhole(await open(attributes), expected);
    expect([...(await (await open()).examples()).ids]).to.eql([...expected.ids, expected.nextId]);
    const upgraded = await settled(indexedDB.open('knn-classifier'));
    upgraded.close();
    expect(upgraded.version).to.equal(3);
  });
}

const labelsOf = async (element) => (await element.examples()).labels;

it('never carries examples from one key to another', async () => {
  const element = await open();
  await element.add([[1], [2]], ['mine', 'mine']);
  element.removeAttribute('storage-key');
  await element.ready;
  element.storageKey = `test ${++key}`;
  await element.ready;
  expect([element.size, await element.undo()]).to.eql([0, false]);
  await element.add([[3], [4]], ['a', 'b']);
  await element.remove(0);
  expect(await labelsOf(await open())).to.eql(['b']);
});

it('stores an edit under the key that was set when it was made', async () => {
  const element = mount(`<knn-classifier hidden storage-key="test ${key}"></knn-classifier>`);
  const adding = element.add([1], 'first');
  element.storageKey = `other ${key}`;
  await Promise.all([adding, element.ready]);
  expect([element.size, await labelsOf(await open())]).to.eql([0, ['first']]);
});

it('stores everything again after the site’s data was cleared', async () => {
  const element = await open();
  await element.add([[0], [1]], ['a', 'b']);
  await settled(indexedDB.deleteDatabase('knn-classifier'));
  await element.add([[2], [3], [4]], ['c', 'd', 'e']);
  await element.remove([0, 1]);
  expect(await labelsOf(await open())).to.eql(['c', 'd', 'e']);
});

it('stores a record by name after another element has reordered the columns', async () => {
  const stale = await open();
  await stale.fitTable('x,y,label\n1,2,a');
  stale.remove();
  await (await open()).fitTable('y,x,label\n2,1,a');
  await stale.add({ x: 10, y: 20 }, 'b');
  expect([...(await (await open()).examples()).data]).to.eql([2, 1, 20, 10]);
});

it("stores a model's own options, and not the attributes over them", async () => {
  const knn = new KnnClassifier({ k: 3 });
  await knn.fit(...TEXTBOOK);
  const src = `hidden src="${urlOf(await knn.save())}"`;
  await (await open(`${src} k="7"`)).add([0, 0], 1);
  expect((await open(src)).k).to.equal(3);
});

it('stores what undo brings back, and leaves what another element has added', async () => {
  const [element, other] = [await open(), await open()];
  await element.fit(...TEXTBOOK);
  await element.remove(2);
  await other.add([0, 0], 'theirs');
  expect([await element.undo(), await element.undo()]).to.eql([true, false]);
  expect([...(await (await open()).examples()).ids]).to.eql([0, 1, 2, 3, 4, 5, 6]);
});

it('lets src answer while the store is forbidden, and refuses only teaching', async () => {
  await withBroken(
    IDBFactory.prototype,
    'open',
    new DOMException('denied', 'SecurityError'),
    async () => {
      const element = await open('hidden src="/data/textbook.csv"');
      expect(await element.predict([3, 4])).to.eql([1]);
      expect((await rejects(element.add([0, 0], 1))).code).to.equal('storageRefused');
    },
  );
});

describe('when the file at src changes', () => {
  const OLD = 'x,y,label\n1,1,old\n2,2,old';
  const NEW = 'y,x,label\n1,1,new\n2,2,new\n3,3,new';
  let file;
  beforeEach(() => void (file = served(OLD)));
  const visit = (attributes = '') => open(`src="${file.url}" ${attributes}`);
  const press = async (element, text) => (await until(() => button(element, text))).click();

  const HARMLESS = {
    'a refused edit': (element) => rejects(element.remove(999)),
    'an edit that was undone': (element) => element.add([0, 0], 'mine').then(() => element.undo()),
    async 'a choice of features'(element) {
      await press(element, 'Features: 2 of 2');
      (await until(() => element.shadowRoot.querySelector('.checks input'))).click();
      await until(() => element.dimensions === 1);
    },
  };
  for (const [name, act] of Object.entries(HARMLESS)) {
    it(`shows the new file after ${name}`, async () => {
      await act(await visit('controls'));
      file.body = NEW;
      const element = await visit('controls');
      expect(element.classes).to.eql(['new']);
      await until(() => shown(element, 'label-column'));
    });
  }

  it('has its column controls back, and no news, while the file is the same', async () => {
    await (await visit()).add([0, 0], 'mine');
    const element = await visit('controls');
    await until(() => shown(element, 'label-column'));
    expect(shown(element, 'notice')).not.to.include('changed');
  });

  it('says so, and moves the added examples to the new data by name, with a way back', async () => {
    await (await visit()).add({ x: 7, y: 9 }, 'mine');
    file.body = NEW;
    const element = await visit();
    await until(() => shown(element, 'notice')?.includes('data has changed'));
    await press(element, 'Use the new data');
    await until(() => element.size === 4);
    const { data, labels } = await (await visit('hidden')).examples();
    expect([labels, [...data.slice(-2)]]).to.eql([
      ['new', 'new', 'new', 'mine'],
      [9, 7],
    ]);
    await press(element, 'Undo');
    await until(() => element.size === 3);
    expect(await labelsOf(await visit('hidden'))).to.eql(['old', 'old', 'mine']);
  });

  it('keeps an addition whole when a typo is corrected, and names what the data no longer has', async () => {
    file.body = 'shop,x,label\nAldi,1,fod\nShel,2,car\nAldi,3,fod\nShel,4,car';
    await (await visit()).add({ shop: 'Shel', x: 9 }, 'fod');
    file.body = file.body.replaceAll('Shel', 'Shell').replaceAll('fod', 'food');
    const element = await visit('k="1"');
    await press(element, 'Use the new data');
    await until(() => /now answers.*Shel.*fod.*no longer has/.test(shown(element, 'notice')));
    const { label, neighbors } = await element.classify({ shop: 'Shel', x: 9 });
    expect([element.size, label, neighbors[0].distance]).to.eql([5, 'fod', 0]);
  });

  it('tells a script, which can move on with the corrections and additions', async () => {
    const first = await visit('hidden');
    await first.add({ x: 7, y: 9 }, 'mine');
    await first.relabel(1, 'corrected');
    file.body = `${OLD}\n3,3,new`;
    const changes = heard(document.body, 'knn-change');
    const element = await visit('hidden');
    await until(() => element.outdated);
    expect(changes).to.deep.include({ changed: 'source' });
    await element.refresh();
    expect([element.outdated, await labelsOf(element)]).to.eql([
      false,
      ['old', 'corrected', 'new', 'mine'],
    ]);
  });

  it('fires knn-error if the new file cannot be fitted, and keeps answering', async () => {
    await (await visit('hidden')).add([7, 9], 'mine');
    file.body = 'x,y,label';
    const errors = heard(document.body, 'knn-error');
    const element = await visit('hidden k="1"');
    await until(() => errors.length > 0);
    expect([element.outdated, await element.predict([7, 9])]).to.eql([true, ['mine']]);
  });

  it('asks first if the added examples do not fit the new columns', async () => {
    await (await visit()).add([7, 9], 'mine');
    file.body = 'x,z,label\n1,1,new';
    const element = await visit();
    await until(() => shown(element, 'notice')?.includes('no longer fit what you added'));
    await press(element, 'Use the new data');
    await press(element, 'Replace');
    await until(() => element.classes.join() === 'new');
  });

  it('tells a tab with the new file that the old one now answers', async () => {
    const early = await visit('hidden');
    file.body = NEW;
    const late = await visit();
    await early.add([0, 0], 'mine');
    await until(() => shown(late, 'notice')?.includes('come from the earlier version'));
    expect(late.classes).to.eql(['mine', 'old']);
  });

  it('gives up nothing if reset cannot load the file', async () => {
    const element = await visit('hidden');
    await element.add([0, 0], 'mine');
    file.status = 503;
    await rejects(element.reset(), '503');
    expect([element.size, (await visit('hidden')).size]).to.eql([3, 3]);
  });

  it("shows the page's data in both tabs after a reset in one", async () => {
    const [one, other] = [await visit('hidden'), await visit('hidden')];
    await one.add([0, 0], 'mine');
    await until(() => other.classes.includes('mine'));
    file.body = NEW;
    await one.reset();
    await until(() => other.classes.join() === 'new');
    await other.add([0, 0], 'theirs');
    expect(await labelsOf(await visit('hidden'))).to.eql(['new', 'new', 'new', 'theirs']);
  });
});
