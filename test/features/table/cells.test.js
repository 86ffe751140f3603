/** Places, multiples in words, missing words for one column, and a second file's own marks. */
import { it } from 'node:test';
import { NearestNeighbors, readTable } from 'knn-classifier/core';
import { expect, rejects } from '../../support/expect.js';
import { column, fit, fitted, input, reloaded } from '../../support/tables.js';

it('measures places by their names in kilometres, with or without the metric', async () => {
  for (const options of [{ k: 1, metric: 'haversine' }, { k: 1 }]) {
    const knn = await fitted(input('longitude-first.csv'), options);
    for (const each of [knn, await reloaded(knn)]) {
      const { label, neighbors } = await each.classify({ lat: 60, lng: 10 });
      expect([label, neighbors[0].distance.toFixed(2)]).to.eql(['east', '222.36']);
    }
  }
});

it('keeps a flat map where a metric or a scaling is asked for', async () => {
  for (const options of [{ metric: 'euclidean' }, { scale: 'standard' }]) {
    expect((await fitted(input('longitude-first.csv'), options)).options.metric).to.equal(
      'euclidean',
    );
  }
});

it('reads compass letters, minutes and seconds', async () => {
  const knn = await fitted(input('south-as-letter.csv'), { k: 1 }, {}, NearestNeighbors);
  for (const place of [
    { lat: -33.9, lon: 151.2 },
    { lat: '33°54′S', lon: 'E 151.2' },
  ]) {
    const { ids, distances } = await knn.neighbors(place);
    expect([ids[0], distances[0]]).to.eql([0, 0]);
  }
  expect((await fit('lat,lon,label\n10 N,0°30\'36"W,a\n10 S,5 E,b')).data).to.eql([
    10, -0.51, -10, 5,
  ]);
});

it('leaves out a place with no coordinates, with a warning', async () => {
  const { knn, labels, warnings } = await fit('lat,lon,label\n10,10,a\n,,lost\n30,30,b\n20,,lost');
  expect([labels, warnings.includes('noPlace')]).to.eql([['a', 'b'], true]);
  expect((await rejects(knn.add({ lat: 5, lon: null }, 'c'), 'lon')).code).to.equal('missingPlace');
});

it('reads multiples in words', async () => {
  expect(
    (await fit(column(['$2.1 billion', '$950 million', '$800,000', '$1.5 trillion']))).data,
  ).to.eql([2.1e9, 9.5e8, 8e5, 1.5e12]);
});

it('counts a word as missing in one column only, in later rows and after a reload too', async () => {
  const table = 'dose,label\n1,none\nnone,mild\n3,severe\n5,none';
  const { knn, data, labels } = await fit(table, { missingIn: { dose: ['none'] } });
  expect([data, labels]).to.eql([
    [1, 3, 3, 5],
    ['none', 'mild', 'severe', 'none'],
  ]);
  expect([...(await (await reloaded(knn)).encode({ dose: 'none' })).data]).to.eql([3]);
});

it('reads a second file by its own decimal mark and its own order of dates', async () => {
  const { knn } = await fit(input('decimal-comma-train.csv'), {}, { decimal: ',' });
  const { data } = await knn.encode(await readTable(input('decimal-point-query.csv')));
  expect([data[0], data[2]]).to.eql([1.25, 1.251]);
  const dated = await fitted(
    'day,label\n13/01/1970,a\n14/01/1970,b',
    {},
    { columns: { day: 'date' } },
  );
  const days = async (options) =>
    (await dated.encode(await readTable('day,x\n01/02/1970,1', options))).data[0];
  expect([await days(), await days({ dayFirst: false })]).to.eql([31, 1]);
});
