/**
 * Holds the build to the bits that release 0.3.0 gave. To see how a step differs, set `TEST_DUMP` to a
 * folder, and compare that with the one that the fixtures' `write-answers.js` fills from the release.
 */
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import * as library from 'knn-classifier/core';
import { run } from '../fixtures/release-0.3.0/recorder.js';
import { SCENARIOS } from '../fixtures/release-0.3.0/scenarios.js';
import { expect } from '../support/expect.js';

const RECORDED = JSON.parse(
  readFileSync(new URL('../fixtures/release-0.3.0/answers.json', import.meta.url)),
);

describe('the answers of release 0.3.0', () => {
  it('are recorded for every scenario', () => {
    expect(Object.keys(SCENARIOS)).to.eql(Object.keys(RECORDED));
  });

  for (const [name, recorded] of Object.entries(RECORDED)) {
    it(name, async () => {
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
