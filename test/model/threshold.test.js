/** `threshold`, and the scores of probabilities. */
import { it } from 'node:test';
import { KnnClassifier } from 'knn-classifier/core';
import { times } from '../support/data.js';
import { expect, rejects } from '../support/expect.js';
import { mixedTable } from '../support/synthetic.js';
import { fitted, recordsOf, reloaded } from '../support/tables.js';

it('lets a class win from a probability up, and changes no probability', async () => {
  const [knn, unseen] = [await fitted(mixedTable(1, 90)), mixedTable(2, 200)];
  const probabilities = await knn.predictProba(unseen);
  for (const least of [0, 0.2, 0.8, 1]) {
    knn.configure({ threshold: { yes: least } });
    const expected = probabilities.map(([, yes]) => (yes >= least ? 'yes' : 'no'));
    expect([await knn.predict(unseen), await knn.predictProba(unseen)]).to.eql([
      expected,
      probabilities,
    ]);
    const answers = await (await reloaded(knn)).classifyAll(unseen);
    expect(answers.map(({ probabilities: all }) => [all[0].label, all.length])).to.eql(
      expected.map((label) => [label, 2]),
    );
  }
});

it('has a curve that says what each threshold would do', async () => {
  const knn = await fitted(mixedTable(1, 200), {
    k: 5,
    scale: 'standard',
    threshold: { yes: 0.4 },
  });
  const { roc, confusion } = await knn.evaluate();
  expect(roc.points.find(({ threshold }) => threshold === 0.4)).to.include({
    caught: confusion[1][1],
    falseAlarms: confusion[0][1],
  });
  expect(confusion[0][1]).to.be.above(0);
});

it('refuses a threshold that is no probability of one of two classes', async () => {
  for (const threshold of [0.3, {}, { a: 2 }, { a: 0.1, b: 0.2 }, [0.3]]) {
    expect(() => new KnnClassifier({ threshold })).to.throw('option threshold');
  }
  const predict = async (labels) =>
    (
      await fitted(
        labels.map((label, x) => ({ x, label })),
        { k: 1, scale: 'none', threshold: { z: 0.3 } },
      )
    ).predict([0]);
  expect((await rejects(predict(['a', 'b']), '"z"')).code).to.equal('unknownWeight');
  expect((await rejects(predict(['a', 'b', 'z']), 'there are 3')).code).to.equal('notTwoClasses');
});

it('gives scikit-learn’s auc and logLoss for leave-one-out on the wines', async () => {
  const wines = await recordsOf('wine');
  const cases = [
    [wines, { k: 5 }, [0.8733085985625794, 1.4853654275549555]],
    [wines, { k: 9, weights: 'distance' }, [0.890118978559079, 1.0750913597658698]],
    [wines.slice(0, 130), { k: 3 }, [0.9643112914776797, 0.9359050518333688]],
  ];
  for (const [rows, options, expected] of cases) {
    const { auc, logLoss } = await (
      await fitted(rows, { scale: 'none', ...options }, { label: 'cultivar' })
    ).evaluate();
    [auc, logLoss].forEach((score, i) => expect(score).to.be.closeTo(expected[i], 1e-12));
  }
  expect((await (await fitted(times(5, (x) => ({ x, label: 'a' })))).evaluate()).auc).to.equal(
    null,
  );
});
