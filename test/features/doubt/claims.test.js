/** A quick part of the benchmark's grid: each kind of model and each kind of data, with fewer rows and runs. */
import { it } from 'node:test';
import * as library from 'knn-classifier/core';
import { CELLS, DATA, deniedClaims, MODELS, runCell } from '../../support/claims.js';
import { expect } from '../../support/expect.js';
import { ALL } from '../../support/extent.js';

const [KINDS, NAMES] = [MODELS, DATA].map(Object.keys);

/** Two cells for each kind of model, which between them meet each kind of data. */
const isQuick = ([kind, name]) =>
  [0, 3].includes((NAMES.indexOf(name) + KINDS.indexOf(kind)) % KINDS.length);

/** The smallest cells vary most, and are quickest, so they get more runs. */
async function runsOf(cell, options) {
  const runs = [];
  for (let seed = 1; seed <= (cell[1] === '200 rows' ? 8 : 2); seed++) {
    runs.push(await runCell(library, cell, seed, { scale: 0.5, ...options }));
  }
  return runs;
}

for (const cell of CELLS.filter((each) => ALL || isQuick(each))) {
  it(`keeps its word on new rows: ${cell.join(', ')}`, async () => {
    const runs = await runsOf(cell);
    expect(deniedClaims(runs, cell), JSON.stringify(runs)).to.eql([]);
  });
}

it('is caught out where it is not told of the groups', async () => {
  const cell = ['unscaled', 'grouped'];
  expect(deniedClaims(await runsOf(cell, { declares: false }), cell)).to.include.members([
    'score',
    'confidence',
    'unknown',
  ]);
});
