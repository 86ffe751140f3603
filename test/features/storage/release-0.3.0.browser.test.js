import '../../../src/index.ts';
import { expectAsEdited, expectAsRecorded } from '../../fixtures/release-0.3.0/expect-recorded.js';
import { edit, embedderOf, parse, readBack } from '../../fixtures/release-0.3.0/read-back.js';
import { shifted } from '../../fixtures/shifts.js';
import { mount, shown } from '../../support/element.js';
import { expect, until } from '../../support/expect.js';
import { earlierVote } from '../../support/released.js';

const fixture = (name) => fetch(`/test/fixtures/release-0.3.0/${name}`);
const records = async (name) => Object.entries(parse(await (await fixture(name)).text()));

const [STORES, RESAVED_STORES, SHIFTS] = await Promise.all(
  ['stores.json', 'resaved-stores.json', '../shifts.json'].map(records),
);

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function withBytes(entry) {
  const { change } = entry;
  if (!change.bytes) return entry;
  const bytes = new Uint8Array(await (await fixture(change.bytes)).arrayBuffer());
  return { ...entry, change: { ...change, bytes } };
}

let key = 0;

/** Replaces the database by one of version 3 that holds these entries, under a new key. */
async function restore(record) {
  const entries = await Promise.all(record.entries.map(withBytes));
  // With no wait between the two, an earlier test's element cannot open a later version first.
  indexedDB.deleteDatabase('knn-classifier');
  const opening = indexedDB.open('knn-classifier', 3);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore('entries', { keyPath: ['key', 'position'] });
    opening.result.createObjectStore('reserve');
  };
  const database = await settled(opening);
  const store = database.transaction('entries', 'readwrite').objectStore('entries');
  key++;
  await Promise.all(
    entries.map((entry) => settled(store.add({ ...entry, key: `released ${key}` }))),
  );
  database.close();
}

async function open(record, attributes) {
  const element = mount(`<knn-classifier ${attributes}></knn-classifier>`);
  element.embedder = embedderOf(record);
  await element.ready;
  return element;
}

const visit = (record, mode = `hidden ${earlierVote(record.expected.options)}`) =>
  open(record, `storage-key="released ${key}" ${mode} ${record.attributes}`);

function itCanBeEdited(record) {
  it('stores edits, and answers after them as the release did', async () => {
    const element = await visit(record);
    await element.describe();
    expect(await edit(element, record)).to.eql(record.nextIds);
    await expectAsEdited(element, record);
    // The log does not hold what a tab has chosen or calibrated since the snapshot, so a later visit may differ.
    await expectAsEdited(await visit(record), {
      ...record,
      edited: record.revisited ?? record.edited,
    });
  });
}

afterEach(() => document.body.replaceChildren());

for (const [name, record] of STORES) {
  describe(`a store of release 0.3.0: ${name}`, () => {
    beforeEach(() => restore(record));

    it('opens whole, with the same answers, on every visit', async () => {
      await expectAsRecorded(await visit(record), record);
      await expectAsRecorded(await visit(record), record);
    });

    it('has the same examples and columns under today’s defaults', async () => {
      const { examples, description } = await readBack(await visit(record, 'hidden'), record);
      expect(examples).to.eql(record.expected.examples);
      const namesOf = ({ features }) => features.map(({ name }) => name);
      expect(namesOf(description)).to.eql(namesOf(record.expected.description));
    });

    it('is the same after a save and a load', async () => {
      const element = await open(record, 'hidden');
      await element.load(await (await visit(record)).save());
      await expectAsRecorded(element, record);
    });

    itCanBeEdited({ ...record, name });

    if (record.entries.some(({ change }) => change.page)) {
      it('does not take the same page data for new data', async () => {
        const element = await visit(record, 'controls');
        // The column controls come back once the page's data has been compared with the stored checksum.
        await until(() => shown(element, 'label-column'));
        expect(shown(element, 'notice')).to.include('stored').and.not.to.include('changed');
      });
    }
  });
}

for (const [name, written] of RESAVED_STORES) {
  const record = shifted(
    { ...written, name },
    new Map(SHIFTS).get('release-0.3.0/resaved-stores.json')[name],
  );
  describe(`an earlier model that release 0.3.0 stored: ${name}`, () => {
    beforeEach(() => restore(record));

    it('opens whole, and answers as recorded but for its shifts', async () => {
      await expectAsRecorded(await visit(record), record);
    });

    itCanBeEdited(record);
  });
}
