/**
 * Holds the build to the bits that release 0.3.0 gave, or to those of `changed-answers.json` where the changelog says that they
 * differ. To see how a step differs, set `TEST_DUMP` to a
 * folder, and compare that with the one that the fixtures' `write-answers.js` fills from the release.
 */
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import * as library from 'knn-classifier/core';
import { run } from '../fixtures/release-0.3.0/recorder.js';
import { SCENARIOS } from '../fixtures/release-0.3.0/scenarios.js';
import { expect } from '../support/expect.js';

const read = (name) => JSON.parse(readFileSync(new URL(`../fixtures/${name}`, import.meta.url)));
const [RECORDED, CHANGED] = ['release-0.3.0/answers.json', 'changed-answers.json'].map(read);

/** The scenarios in which nothing is chosen, learned or calibrated. */
const isTextbook = (name) =>
  /: k \d|^search on|^rows: defaults|^ties|type of array/.test(name) &&
  !/learned|embedding|coverage|unknown|threshold/.test(name);

describe('the answers of release 0.3.0', () => {
  it('are recorded for every scenario', () => {
    expect(Object.keys(SCENARIOS)).to.eql(Object.keys(RECORDED));
  });

  it('have not changed where the user sets k on unlearned features, but for held-out scores', () => {
    const textbook = Object.keys(RECORDED).filter(isTextbook);
    expect(textbook.length).to.be.above(30);
    for (const name of textbook) {
      const steps = Object.keys(CHANGED[name] ?? {});
      expect(
        steps.filter((step) => !/^evaluate$|^amounts, /.test(step)),
        name,
      ).to.eql([]);
    }
  });

  for (const name of Object.keys(RECORDED)) {
    it(name, async () => {
      const recorded = { ...RECORDED[name], ...CHANGED[name] };
      const actual = await run(name, SCENARIOS[name], library, process.env.TEST_DUMP);
      const differing = Object.keys({ ...recorded, ...actual }).filter(
        (step) => !isDeepStrictEqual(actual[step], recorded[step]),
      );
      const lines = differing.map(
        (step) =>
          `${step}: ${JSON.stringify(actual[step])}, and not ${JSON.stringify(recorded[step])}`,
      );
      expect(differing, `\n${lines.join('\n')}\n`).to.be.empty;
    });
  }
});
