/** The accuracy suite's part on `coverage` and `unknown`. */
import { inPage, ROUNDS } from '../harness.js';
import { AMOUNT_TABLES, CLASS_TABLES, split } from '../real-tables.js';
import { mean, points, table, times } from '../report.js';
import { hasTexts, prepareTexts } from '../text-sets.js';

async function reportTables(tables, regression) {
  const runs = tables.map(() => []);
  await inPage('accuracy', async (call) => {
    for (let seed = 1; seed <= ROUNDS; seed++) {
      for (const [i, each] of tables.entries()) {
        runs[i].push(
          await call('coverAndReject', {
            folder: split(each, seed),
            label: each.label,
            regression,
          }),
        );
      }
    }
  });
  const line = (name, results) => [
    name,
    points(mean(results.map(({ covered }) => covered))),
    regression
      ? times(mean(results.map(({ size, constant }) => size / constant)))
      : mean(results.map(({ size }) => size)).toFixed(2),
    points(mean(results.map(({ rejected }) => rejected))),
    results.flatMap(({ suspects }) => suspects).length,
  ];
  table(
    `Coverage 0.9 and unknown 0.05, the mean of ${ROUNDS} splits`,
    [
      'Table',
      'Covered',
      regression ? 'Width, of a constant one' : 'Labels in a set',
      'Unknown',
      'Leak and outlier warnings',
    ],
    [...tables.map(({ name }, i) => line(name, runs[i])), line('All', runs.flat())],
  );
}

async function reportOutside() {
  prepareTexts('CLINC150');
  const found = await inPage('accuracy', (call) => call('rejectOutside', { set: 'CLINC150' }));
  const curve = [{ inside: 0, outside: 0 }, ...found, { inside: 1, outside: 1 }];
  const auc = curve
    .slice(1)
    .reduce(
      (area, { inside, outside }, i) =>
        area + ((inside - curve[i].inside) * (outside + curve[i].outside)) / 2,
      0,
    );
  const { inside, outside } = found.find(({ unknown }) => unknown === 0.05);
  table(
    'CLINC150’s out-of-scope requests',
    ['AUC', 'Rejected at 0.05', 'In-scope ones rejected'],
    [[auc.toFixed(3), points(outside), points(inside)]],
  );
}

export async function doubt() {
  await reportTables(AMOUNT_TABLES, true);
  await reportTables(CLASS_TABLES, false);
  if (hasTexts) await reportOutside();
}
