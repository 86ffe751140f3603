import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import * as library from 'knn-classifier/core';
import {
  expectAsRecorded,
  expectEarlierExamples,
} from '../../fixtures/release-0.2.0/expect-recorded.js';
import { fromJson } from '../../fixtures/release-0.2.0/read-back.js';
import { shifted } from '../../fixtures/shifts.js';
import { expect } from '../../support/expect.js';

const fixture = (name) =>
  readFileSync(new URL(`../../fixtures/release-0.2.0/${name}`, import.meta.url));

const json = (name) => fromJson(JSON.parse(fixture(name)));
const SHIFTS = json('../shifts.json')['release-0.2.0/files.json'];

for (const [name, record] of Object.entries(json('files.json'))) {
  describe(`a model file of release 0.2.0: ${name}`, () => {
    const converted = shifted(record, SHIFTS[name]);
    async function open(bytes = fixture(`${name}.knn`)) {
      const model = new library[record.className]();
      await model.load(bytes);
      return model;
    }
    const resaved = async () => open(await (await open()).save());

    it('opens whole, and answers as recorded but for its shifts', async () => {
      await expectAsRecorded(await open(), converted);
    });

    it('is the same after a save and a load', async () => {
      await expectAsRecorded(await resaved(), converted);
    });

    it('takes another example under the next id, and keeps the others', async () => {
      for (const model of [await open(), await resaved()]) {
        expect(await model.add(...record.addition)).to.eql([record.nextId]);
        await expectEarlierExamples(model, record);
      }
    });
  });
}
