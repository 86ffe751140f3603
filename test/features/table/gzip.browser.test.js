import { gzipSync } from 'fflate';
import { gunzip } from '../../../src/features/table/readers/gzip.ts';
import { readTable } from '../../../src/features/table/read.ts';
// Inline, as a server would mark the file as compressed, and the browser would unpack it on the way.
import appended from '../../fixtures/inputs/appended.csv.gz?url&inline';
import { expect, rejects } from '../../support/expect.js';

it('reads gzip files that were appended to one another', async () => {
  expect((await readTable(await (await fetch(appended)).blob())).size).to.equal(24);
});

it('joins members wherever they end, and refuses one that is cut or altered', async () => {
  const texts = Array.from({ length: 3000 }, (_, i) => `${i * i},a\n`);
  const packed = Uint8Array.from(
    texts.flatMap((text) => [...gzipSync(new TextEncoder().encode(text))]),
  );
  expect(new TextDecoder().decode(await gunzip(packed))).to.equal(texts.join(''));
  await rejects(gunzip(packed.subarray(0, -3)), 'damaged');
  await rejects(gunzip(packed.with(-6, packed.at(-6) ^ 1)), 'damaged');
});
