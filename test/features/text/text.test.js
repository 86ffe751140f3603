/** Columns of free text, and lists of strings. */
import { it } from 'node:test';
import { KnnClassifier, KnnRegressor, NearestNeighbors } from 'knn-classifier/core';
import { generator, times } from '../../support/data.js';
import { expect, rejects } from '../../support/expect.js';
import { madeUpWords, mixedTable, topicTexts } from '../../support/synthetic.js';
import { column, fit, fitted, recordsOf, reloaded } from '../../support/tables.js';

const THREE = [
  ['my card has not arrived', 'I was charged twice', 'how do I reset my password'],
  ['delivery', 'billing', 'account'],
];

async function taught([texts, labels], options, Estimator = KnnClassifier) {
  const knn = new Estimator(options);
  await knn.fit(texts, labels);
  return knn;
}

const codesOf = async (knn, row) => (await knn.classify(row)).warnings.map(({ code }) => code);

it('learns from three examples, and takes one string or a list', async () => {
  const knn = await taught(THREE);
  expect(await knn.predict(['forgotten PASSWORD', 'a double charge'])).to.eql([
    'account',
    'billing',
  ]);
  expect((await knn.classify('When does the card arrive?')).label).to.equal('delivery');
  expect(await knn.predict({ text: 'passwords' })).to.eql(['account']);
  expect(await knn.predictTable('text\nresetting it\ncharges')).to.eql(['account', 'billing']);
  expect((await knn.describe()).features).to.eql([
    { kind: 'freeText', name: 'text', column: 0, text: 0, weight: 1 },
  ]);
});

it('reads a file with a text on each line, commas and all, with or without a header', async () => {
  const knn = await taught(THREE);
  const lines = 'well, the card is late\n#charged, again, twice\n\n"password ""lost""\nand gone"\n';
  const files = [
    lines,
    `Text\n${lines}`,
    'id,text\n1,card\n2,"charged, yes"\n3,password',
    'oh, my card\nso, charged\nah, password',
    'my card\nwas charged\nmy password',
  ];
  for (const file of files) expect([file, await knn.predictTable(file)]).to.eql([file, THREE[1]]);
  const search = new NearestNeighbors();
  await search.fitTable(`note\n${THREE[0].join('\n')}`);
  expect((await search.examples()).texts.flat()).to.eql(THREE[0]);
});

it('gives the distances of TF-IDF, worked out by hand', async () => {
  // One letter is one term. "a" is in both texts, with an IDF of 1, and "b", "c" and the pairs have 1 + ln(3/2).
  const search = new NearestNeighbors({ k: 2, metric: 'cosine' });
  await search.fit(['a b', 'a c']);
  const rare = 1 + Math.log(1.5);
  const { ids, distances } = await search.neighbors('A b');
  expect([...ids]).to.eql([0, 1]);
  expect(distances[0]).to.be.closeTo(0, 1e-6);
  expect(distances[1]).to.be.closeTo(1 - 1 / (1 + 2 * rare * rare), 1e-6);
});

const SCRIPTS = {
  Chinese: [
    ['我的快递还没有到', '信用卡被扣了两次款', '忘记密码无法登录'],
    ['快递什么时候到', '为什么重复扣款', '怎么修改密码'],
  ],
  Japanese: [
    ['荷物がまだ届きません', '料金が二重に請求された', 'パスワードを忘れました'],
    ['荷物はどこ', '請求書について', 'ﾊﾟｽﾜｰﾄﾞ変更'],
  ],
  Thai: [
    ['พัสดุยังไม่มาถึง', 'ถูกเรียกเก็บเงินสองครั้ง', 'ลืมรหัสผ่านเข้าระบบ'],
    ['พัสดุอยู่ที่ไหน', 'เก็บเงินผิด', 'เปลี่ยนรหัสผ่าน'],
  ],
  Russian: [
    ['посылка не пришла', 'деньги списали дважды', 'забыл свой пароль'],
    ['Где ПОСЫЛКИ', 'списание денег', 'сброс пароля'],
  ],
  Arabic: [
    ['لم يصل الطرد', 'تم خصم المبلغ مرتين', 'نسيت كلمة المرور'],
    ['أين الطرد', 'خصم خاطئ', 'تغيير كلمة المرور'],
  ],
  Hindi: [
    ['पार्सल नहीं आया', 'पैसे दो बार कटे', 'पासवर्ड भूल गया'],
    ['मेरा पार्सल', 'पैसे वापस', 'नया पासवर्ड'],
  ],
  'French, typed with no accents': [
    ['expédié très tard', 'débité deux fois', 'accès refusé'],
    ['expedie', 'DEBITE', 'acces'],
  ],
};
for (const [name, [texts, queries]] of Object.entries(SCRIPTS)) {
  it(`reads ${name}`, async () => {
    expect(await (await taught([texts, THREE[1]])).predict(queries)).to.eql(THREE[1]);
  });
}

it('ignores the reference after a payee, but not a number that names something', async () => {
  const knn = await taught(
    [
      ['CORNER CAFE #1234', 'FUEL STOP #77', 'error 404', 'error 500'],
      ['food', 'car', 'missing', 'broken'],
    ],
    { k: 1 },
  );
  const { label, neighbors } = await knn.classify('Corner Cafe #77');
  expect([label, neighbors[0].distance]).to.eql(['food', 0]);
  expect(await knn.predict(['got a 500', 'a 404 again'])).to.eql(['broken', 'missing']);
});

it('learns new words from add, on an empty model too, and forgets them on removal', async () => {
  const knn = new KnnClassifier();
  for (const [i, text] of THREE[0].entries()) await knn.add(text, THREE[1][i]);
  expect(await codesOf(knn, 'zorblax')).to.eql(['unknownWords']);
  const [id] = await knn.add('the zorblax broke', 'repairs');
  expect([await knn.predict('zorblax'), await codesOf(knn, 'zorblax')]).to.eql([['repairs'], []]);
  await knn.remove(id);
  expect(await knn.classify('card')).to.eql(await (await taught(THREE)).classify('card'));
  expect(Buffer.from(await knn.save()).includes('zorblax')).to.equal(false);
});

it('takes an empty text for a missing one, which is near to nothing', async () => {
  const knn = await taught(
    [
      [...THREE[0], '', null],
      [...THREE[1], 'none', 'none'],
    ],
    { k: 1 },
  );
  expect(await knn.predict('one word in common: twice')).to.eql(['billing']);
  expect([await codesOf(knn, '  '), await codesOf(knn, '...')]).to.eql([
    ['noValues'],
    ['unknownWords'],
  ]);
  expect((await knn.examples({ ids: [0, 4] })).texts).to.eql([[THREE[0][0]], ['']]);
});

it('refuses a text past the limit, and rows of numbers, and changes nothing', async () => {
  const knn = await taught(THREE);
  const long = 'word '.repeat(20_001);
  for (const call of [
    knn.add(long, 'x'),
    knn.predict(long),
    knn.fit([long], ['x']),
    knn.predict({ data: [0], dimensions: 1, texts: [[long]] }),
  ]) {
    expect((await rejects(call, 'the limit is 100,000')).code).to.equal('textTooLong');
  }
  expect((await rejects(knn.predict([[0]]), '"text"')).code).to.equal('textNeeded');
  await rejects(new KnnClassifier({ metric: 'hamming' }).fit(...THREE), 'hamming', '"text"');
  expect([knn.size, await knn.predict('card '.repeat(20_000))]).to.eql([3, ['delivery']]);
  expect(await knn.predict(await knn.encode(THREE[0]))).to.eql(THREE[1]);
});

it('searches with no labels', async () => {
  const search = new NearestNeighbors({ k: 1 });
  await search.fitTable(await recordsOf('tickets'), { features: ['message'], keep: ['team'] });
  const { ids } = await search.neighbors('kettle not working');
  expect((await search.examples({ ids })).texts).to.eql([
    ['The kettle stopped working after two weeks'],
  ]);
  expect([...(await search.within('The power button is stuck', 0.1)).distances]).to.eql([0]);
  expect((await search.neighborsOf(ids)).ids[0]).not.to.equal(ids[0]);
});

it('guesses text for phrases that seldom repeat, and leaves out names and identifiers', async () => {
  const words = madeUpWords(3, 90);
  const proper = (word) => word[0].toUpperCase() + word.slice(1);
  const cases = [
    ['memo', (i) => `paid ${words[i]} for ${words[i + 30]}`, 'text'],
    ['x', (i) => `${words[i % 3].toUpperCase()} STORE #${1000 + i}`, 'text'],
    ['x', (i) => `这是第${'甲乙丙丁戊己'[i % 6]}${'子丑寅卯辰'[i % 5]}条消息`, 'text'],
    ['product name', (i) => `${proper(words[i])} ${proper(words[i + 30])}`, 'text'],
    ['x', (i) => ['paid in full', 'not yet paid'][i % 2], 'category'],
    ['x', (i) => `${proper(words[i])} ${proper(words[i + 30])}`, 'names'],
    ['x', (i) => `${proper(words[i])}, Mr. ${proper(words[i + 30])}`, 'names'],
    ['Full name', (i) => `${words[i]} ${words[i + 30]}`, 'names'],
    ['x', (i) => `Sample ${i}`, 'identifiers'],
    ['x', (i) => `${words[i]}@example.com`, 'identifiers'],
  ];
  for (const [name, cell, expected] of cases) {
    const { details } = (
      await fit(times(30, (i) => ({ [name]: cell(i), size: i % 7, label: 'ab'[i % 2] })))
    ).report;
    expect([cell(1), details.ignored[0]?.code ?? details.types[0]]).to.eql([cell(1), expected]);
  }
  const typeOf = async (cells, options) =>
    (await fit(column(cells), options)).report.details.types[0];
  expect(await typeOf(words)).to.equal('text');
  expect(await typeOf(['red', 'blue', 'red'], { columns: { x: 'text' } })).to.equal('text');
  expect(await typeOf(THREE[0], { columns: { x: 'category' } })).to.equal('category');
});

it('uses a text beside numbers where both matter', async () => {
  const table = (seed) => {
    const [[texts, topics], { uniform }] = [topicTexts(seed, 400, 2), generator(seed + 50)];
    return texts.map((memo, i) => {
      const amount = Math.round(1000 * uniform());
      return { memo, amount, label: `${topics[i]}, ${amount > 500 ? 'large' : 'small'}` };
    });
  };
  const [knn, unseen] = [await fitted(table(1)), table(2)];
  expect(
    await knn.score(
      unseen,
      unseen.map(({ label }) => label),
    ),
  ).to.be.above(0.9);
  expect(await (await reloaded(knn)).classifyAll(unseen.slice(0, 20))).to.eql(
    await knn.classifyAll(unseen.slice(0, 20)),
  );
});

it('gives a text that says nothing the weight 0', async () => {
  const withRemarks = (seed) => {
    const [texts] = topicTexts(seed + 50, 300);
    return mixedTable(seed, 300).map((row, i) => ({ remark: texts[i], ...row }));
  };
  const [knn, unseen] = [await fitted(withRemarks(1)), withRemarks(2)];
  expect((await knn.describe()).features[0]).to.include({ kind: 'freeText', weight: 0 });
  expect(
    await knn.score(
      unseen,
      unseen.map(({ label }) => label),
    ),
  ).to.be.above(0.9);
});

it('predicts amounts from text', async () => {
  const priced = (seed) => {
    const [texts, topics] = topicTexts(seed, 300);
    return [texts, topics.map((topic) => 100 * topic.at(-1))];
  };
  const knn = await taught(priced(1), {}, KnnRegressor);
  expect(knn.options.scale).to.equal('embedding');
  expect(await knn.score(...priced(2))).to.be.above(0.9);
});
