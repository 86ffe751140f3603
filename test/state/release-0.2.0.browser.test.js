import '../../src/index.ts';
import {
  expectAsRecorded,
  expectEarlierExamples,
} from '../fixtures/release-0.2.0/expect-recorded.js';
import { fromJson } from '../fixtures/release-0.2.0/read-back.js';
import { mount, shown } from '../support/element.js';
import { expect, until } from '../support/expect.js';
import { fetchText } from '../support/fixtures.js';

const STORES = fromJson(JSON.parse(await fetchText('/test/fixtures/release-0.2.0/stores.json')));

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Replaces the database by one of version 2 that holds these entries. */
async function restore(entries, key) {
  // With no wait between the two, an earlier test's element cannot open a later version first.
  indexedDB.deleteDatabase('knn-classifier');
  const opening = indexedDB.open('knn-classifier', 2);
  opening.onupgradeneeded = () =>
    opening.result.createObjectStore('entries', { keyPath: ['key', 'position'] });
  const database = await settled(opening);
  const store = database.transaction('entries', 'readwrite').objectStore('entries');
  await Promise.all(entries.map((entry) => settled(store.add({ ...entry, key }))));
  database.close();
}

async function open(attributes) {
  const element = mount(`<knn-classifier ${attributes}></knn-classifier>`);
  await element.ready;
  return element;
}

let key = 0;
afterEach(() => document.body.replaceChildren());

for (const [name, record] of Object.entries(STORES)) {
  describe(`a store of release 0.2.0: ${name}`, () => {
    beforeEach(() => restore(record.entries, `released ${++key}`));
    const visit = (mode = 'hidden') =>
      open(`storage-key="released ${key}" ${mode} ${record.attributes}`);

    it('opens whole, with the same answers, on every visit', async () => {
      await expectAsRecorded(await visit(), record);
      await expectAsRecorded(await visit(), record);
    });

    it('is the same after a save and a load', async () => {
      const element = await open('hidden');
      await element.load(await (await visit()).save());
      await expectAsRecorded(element, record);
    });

    it('stores another example under the next id, and keeps the others', async () => {
      const element = await visit();
      expect(await element.add(...record.addition)).to.eql([record.nextId]);
      await expectEarlierExamples(element, record);
      await expectEarlierExamples(await visit(), record);
    });

    if (record.entries.some(({ change }) => change.page)) {
      it('does not take the same page data for new data', async () => {
        const element = await visit('controls');
        // The column controls come back once the page's data has been compared with the stored checksum.
        await until(() => shown(element, 'label-column'));
        expect(shown(element, 'notice')).to.include('stored').and.not.to.include('changed');
      });
    }
  });
}
