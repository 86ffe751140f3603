import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import CRC32 from 'crc-32';
import * as library from 'knn-classifier/core';
import { expectAsEdited, expectAsRecorded } from '../../fixtures/release-0.3.0/expect-recorded.js';
import { edit, embedderOf, parse } from '../../fixtures/release-0.3.0/read-back.js';
import { remade, shifted } from '../../fixtures/shifts.js';
import { expect } from '../../support/expect.js';

const fixture = (name) =>
  readFileSync(new URL(`../../fixtures/release-0.3.0/${name}`, import.meta.url));
const records = (name) => Object.entries(parse(fixture(name)));
const REMADE = parse(fixture('../remade.json'));

async function open(record, bytes = fixture(record.file)) {
  const model = new library[record.className]({ embedder: embedderOf(record) });
  await model.load(bytes);
  return model;
}

const resaved = async (record, model) => open(record, await model.save());

function itCanBeEdited(record) {
  it('answers after edits as the release did, also once saved again', async () => {
    const model = await open(record);
    expect(await edit(model, record)).to.eql(record.nextIds);
    await expectAsEdited(model, record);
    await expectAsEdited(await resaved(record, model), record);
  });
}

for (const [name, written] of records('files.json')) {
  const record = remade(written, name, REMADE);
  describe(`a model file of release 0.3.0: ${name}`, () => {
    it('opens whole, with the same answers', async () => {
      await expectAsRecorded(await open(record), record);
    });

    it('is the same after a save and a load', async () => {
      await expectAsRecorded(await resaved(record, await open(record)), record);
    });

    itCanBeEdited(record);

    if (record.embeds) {
      it('embeds none of its examples again', async () => {
        const model = await open(record);
        await model.neighborsOf([0, 1]);
        expect(model.options.embedder.calls).to.eql([]);
      });
    }
  });
}

const SHIFTS = parse(fixture('../shifts.json'))['release-0.3.0/resaved-files.json'];
const RESAVED = new Map(
  records('resaved-files.json').map(([name, record]) => [
    name,
    remade(shifted(record, SHIFTS[name]), name, REMADE),
  ]),
);

for (const [name, record] of RESAVED) {
  describe(`an earlier model that release 0.3.0 saved again: ${name}`, () => {
    it('opens whole, and answers as recorded but for its shifts', async () => {
      await expectAsRecorded(await open(record), record);
    });

    it('is the same after a save and a load', async () => {
      await expectAsRecorded(await resaved(record, await open(record)), record);
    });

    itCanBeEdited(record);
  });
}

it('keeps the learned weights of an earlier model, however many edits 0.3.0 counted since', async () => {
  const record = RESAVED.get('resaved-learned');
  const bytes = fixture(record.file);
  bytes.write('"changed":9', bytes.indexOf('"changed":0'));
  bytes.writeInt32LE(CRC32.buf(bytes.subarray(0, -4)), bytes.length - 4);
  await expectAsRecorded(await open(record, bytes), record);
});
