import '../../../src/index.ts';
import { expectAsEdited, expectAsRecorded } from '../../fixtures/release-0.3.0/expect-recorded.js';
import { edit, parse, readBack } from '../../fixtures/release-0.3.0/read-back.js';
import { fixture, open, restore, visit } from '../../fixtures/release-0.3.0/visit.js';
import { remade, shifted } from '../../fixtures/shifts.js';
import { shown } from '../../support/element.js';
import { expect, until } from '../../support/expect.js';

const records = async (name) => Object.entries(parse(await (await fixture(name)).text()));

const [STORES, RESAVED_STORES, SHIFTS] = await Promise.all(
  ['stores.json', 'resaved-stores.json', '../shifts.json'].map(records),
);
const REMADE = Object.fromEntries(await records('../remade.json'));

function itCanBeEdited(record) {
  it('stores edits, and answers after them as the release did', async () => {
    const element = await visit(record);
    await element.describe();
    expect(await edit(element, record)).to.eql(record.nextIds);
    await expectAsEdited(element, record);
    // The log does not hold what a tab has chosen or calibrated since the snapshot, so a later visit may differ.
    await expectAsEdited(await visit(record), {
      ...record,
      edited: record.revisited,
    });
  });
}

afterEach(() => document.body.replaceChildren());

for (const [name, written] of STORES) {
  const record = remade(written, name, REMADE);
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

    itCanBeEdited(record);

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
  const shifts = new Map(SHIFTS).get('release-0.3.0/resaved-stores.json')[name];
  const record = remade(shifted(written, shifts), name, REMADE);
  describe(`an earlier model that release 0.3.0 stored: ${name}`, () => {
    beforeEach(() => restore(record));

    it('opens whole, and answers as recorded but for its shifts', async () => {
      await expectAsRecorded(await visit(record), record);
    });

    itCanBeEdited(record);
  });
}
