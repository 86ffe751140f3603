import '../../../src/index.ts';
import {
  expectAsRecorded,
  expectEarlierExamples,
} from '../../fixtures/release-0.2.0/expect-recorded.js';
import { fromJson } from '../../fixtures/release-0.2.0/read-back.js';
import { shifted } from '../../fixtures/shifts.js';
import { mount, shown } from '../../support/element.js';
import { expect, until } from '../../support/expect.js';
import { fetchText } from '../../support/fixtures.js';
import { earlierVote } from '../../fixtures/earlier-vote.js';

const json = async (path) => fromJson(JSON.parse(await fetchText(`/test/fixtures/${path}`)));
const STORES = await json('release-0.2.0/stores.json');
const SHIFTS = (await json('shifts.json'))['release-0.2.0/stores.json'];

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
    const converted = shifted(record, SHIFTS[name]);
    beforeEach(() => restore(record.entries, `released ${++key}`));
    const visit = (mode = `hidden ${earlierVote(record.expected.options)}`) =>
      open(`storage-key="released ${key}" ${mode} ${record.attributes}`);

    it('opens whole, and answers as recorded but for its shifts, on every visit', async () => {
      await expectAsRecorded(await visit(), converted);
      await expectAsRecorded(await visit(), converted);
    });

    it('is the same after a save and a load', async () => {
      const element = await open('hidden');
      await element.load(await (await visit()).save());
      await expectAsRecorded(element, converted);
    });

    it('stores another example under the next id, and keeps the others', async () => {
      const element = await visit('hidden');
      expect(await element.add(...record.addition)).to.eql([record.nextId]);
      await expectEarlierExamples(element, record);
      await expectEarlierExamples(await visit('hidden'), record);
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

describe('a store of release 0.2.0', () => {
  async function visit(entries, attributes) {
    await restore(entries, `released ${++key}`);
    return open(`storage-key="released ${key}" hidden ${attributes}`);
  }

  for (const options of ['metric="manhattan" weights="distance"', 'k="3" scale="learned"']) {
    it(`keeps what was chosen and learned, in an element with ${options}`, async () => {
      const { entries, attributes, expected } =
        STORES['learned weights, and a third of the examples changed since'];
      const element = await visit(entries, `${attributes} ${options}`);
      const learnedOf = ({ features }) =>
        features.map(({ weight, curve }) => [weight, curve && [...curve.from, ...curve.to]]);
      expect(learnedOf(await element.describe())).to.eql(learnedOf(expected.description));
      expect(element.options).to.include({
        k: options.startsWith('k=') ? 3 : expected.options.k,
        scale: 'learned',
      });
    });
  }

  it('keeps its ordered levels, and values between them, when one level goes out of use', async () => {
    const { entries, attributes } = STORES['page data with edits'];
    const [snapshot] = entries;
    const { ids, data, dimensions } = await (await visit([snapshot], attributes)).examples();
    const medium = ids.filter((_, row) => data[row * dimensions + 2] === 1);
    const row = [44, 0, 0.25, 19860, 2, 0.5, 0, 0, 0, 1];
    const add = {
      type: 'add',
      rows: { data: Float64Array.from(row), dimensions },
      labels: ['herb'],
    };
    const log = [snapshot.change, add, { type: 'remove', ids: medium }, add];
    const element = await visit(
      log.map((change, i) => ({ ...snapshot, position: snapshot.position + i, change })),
      attributes,
    );
    expect(medium.length).to.be.above(0);
    expect(element.size).to.equal(ids.length - medium.length + 2);
    const added = await element.examples({ ids: [ids.length, ids.length + 1] });
    expect([...added.data]).to.eql([...row, ...row]);
  });
});
