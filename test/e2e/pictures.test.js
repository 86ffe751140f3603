/** Teaching from a camera, files and drawings, in a real browser. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, it } from 'node:test';
import { NO_ADAPTER_FLAGS } from '../../scripts/browsers.js';
import { button, download } from '../support/controls.js';
import { expect, until } from '../support/expect.js';
import { axeViolations, SCRIPT, site } from '../support/pages.js';
import { shape, writeFilm } from '../support/pictures.js';

const folder = mkdtempSync(join(tmpdir(), 'knn-pictures-'));
const film = join(folder, 'film.y4m');
writeFilm(film, 'disc');
after(() => rmSync(folder, { recursive: true }));

const pages = site([
  ...NO_ADAPTER_FLAGS,
  '--use-fake-device-for-media-stream',
  '--use-fake-ui-for-media-stream',
  `--use-file-for-fake-video-capture=${film}`,
]);
const open = (attributes, options) =>
  pages.open(`${SCRIPT}<knn-classifier ${attributes}></knn-classifier>`, options);
const onElement = (page, work, value) => page.locator('knn-classifier').evaluate(work, value);
const card = (page, name) => page.getByRole('group', { name, exact: true });
const says = (page, text) => page.locator('[part=label]', { hasText: text }).waitFor();
const sizeIs = (page, count) =>
  until(async () => (await onElement(page, ({ size }) => size)) === count);

async function encoded(page, name, shift = 0, type = 'png') {
  const { data, width } = shape(name, shift);
  const url = await page.evaluate(
    ([data, width, type]) => {
      const canvas = Object.assign(document.createElement('canvas'), { width, height: 48 });
      canvas.getContext('2d').putImageData(new ImageData(new Uint8ClampedArray(data), width), 0, 0);
      return canvas.toDataURL(`image/${type}`, 1);
    },
    [[...data], width, type],
  );
  return {
    name: `${name}${shift}.${type}`,
    mimeType: `image/${type}`,
    buffer: Buffer.from(url.split(',')[1], 'base64'),
  };
}

async function showToCamera(page, name) {
  if (await page.getByText('Camera on').count()) await button(page, 'Stop').click();
  writeFilm(film, name);
  await button(page, 'Start the camera').click();
  await page.locator('.record.primary').first().waitFor();
}

async function record(page, name) {
  await button(card(page, name), 'Hold to record').focus();
  await page.keyboard.down('Space');
  await until(async () => /Recording ([4-9]|\d\d)/.test(await card(page, name).innerText()));
  await page.keyboard.up('Space');
  await card(page, name).locator('canvas').first().waitFor();
}

it('learns from the camera, and keeps it through a reload, in a second tab and in a saved model', async () => {
  const page = await open('input="camera files drawing" storage-key="gestures"');
  const requests = [];
  page.on(
    'request',
    (request) =>
      /^http/.test(request.url()) && requests.push(`${request.method()} ${request.url()}`),
  );
  await showToCamera(page, 'disc');
  await record(page, 'Class 1');
  await card(page, 'Class 1').getByRole('textbox').fill('disc');
  await page.keyboard.press('Enter');
  await showToCamera(page, 'cross');
  await record(page, 'Class 2');
  await says(page, 'Class 2');
  await page.locator('[part=neighbors] canvas').first().waitFor();
  expect(await axeViolations(page)).to.eql([]);
  await showToCamera(page, 'stripes');
  await says(page, 'Unknown');
  // Each class's only recording is held out whole.
  expect((await onElement(page, (element) => element.evaluate())).accuracy).to.equal(0);
  expect(
    requests.filter((each) => !/^GET \S+\/(dist\/(lib\/)?[\w.-]+|data\/iris\.csv)$/.test(each)),
  ).to.eql([]);

  await page.reload();
  await card(page, 'disc').waitFor();
  expect(await page.getByText('Camera on').count()).to.equal(0);
  await showToCamera(page, 'disc');
  await says(page, 'disc');
  await button(page, 'Stop').click();
  pages.server.routes.set('/model.knn', { body: await download(page, 'Save the model') });

  const second = await page.context().newPage();
  await second.goto(page.url());
  await button(second, 'Remove disc').click();
  await card(page, 'disc').waitFor({ state: 'detached' });
  await button(second, 'Undo').click();
  await card(page, 'disc').waitFor();

  const other = await open('src="/model.knn"');
  await other.setInputFiles('[name=picture]', await encoded(other, 'disc', 1));
  await says(other, 'disc');
});

for (const [how, leave] of [
  ['hidden', (element) => void (element.hidden = true)],
  ['in a hidden part of the page', () => void (document.body.style.display = 'none')],
  ['removed', (element) => void element.remove()],
]) {
  it(`stops the camera when it is ${how}`, async () => {
    const page = await open('input="camera"');
    await showToCamera(page, 'disc');
    await page.locator('video').evaluate((video) => ([window.track] = video.srcObject.getTracks()));
    expect(await page.evaluate(() => window.track.readyState)).to.equal('live');
    await onElement(page, leave);
    await page.waitForFunction(() => window.track.readyState === 'ended');
  });
}

it('says that the camera was refused, in Chinese too', async () => {
  const page = await open('input="camera" lang="zh"');
  await page.evaluate(
    () =>
      void (navigator.mediaDevices.getUserMedia = () =>
        Promise.reject(new DOMException('', 'NotAllowedError'))),
  );
  await button(page, '开启摄像头').click();
  await page.getByText('未获准使用摄像头').waitFor();
  expect(await page.locator('.frame').innerText()).not.to.match(/[a-z]{3}/i);
});

it('learns a folder per class, takes a drop and a paste, and loses nothing to a bad file', async () => {
  const page = await open('input="files"');
  const root = join(folder, 'shapes');
  for (const name of ['disc', 'cross']) {
    mkdirSync(join(root, name), { recursive: true });
    for (const junk of ['notes.txt', '._a.png']) writeFileSync(join(root, name, junk), 'junk');
    for (const shift of [0, 2]) {
      writeFileSync(join(root, name, `${shift}.png`), (await encoded(page, name, shift)).buffer);
    }
  }
  await page.setInputFiles('[name=folders]', root);
  await sizeIs(page, 4);
  await until(async () => (await page.locator('[part=card]').count()) === 2);
  const good = await encoded(page, 'disc', 1);
  // The middle of the disc's thumbnail is black, and its corner white.
  const shades = (canvas) =>
    [
      [28, 21],
      [0, 0],
    ].map((at) => canvas.getContext('2d').getImageData(...at, 1, 1).data[0]);
  expect(await card(page, 'disc').locator('canvas').first().evaluate(shades)).to.eql([0, 255]);
  const give = (target, type) =>
    target.evaluate(
      (node, [bytes, type]) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], 'no-extension'));
        const init = { bubbles: true, composed: true, dataTransfer: data, clipboardData: data };
        node.focus();
        node.dispatchEvent(
          type === 'drop' ? new DragEvent(type, init) : new ClipboardEvent(type, init),
        );
      },
      [[...good.buffer], type],
    );
  await give(card(page, 'disc'), 'drop');
  await sizeIs(page, 5);
  await give(button(page, 'Try a picture'), 'paste');
  await says(page, 'disc');

  const huge = Buffer.from(good.buffer);
  for (const at of [16, 20]) huge.writeUInt32BE(30_000, at);
  for (const [buffer, message] of [
    [good.buffer.subarray(0, 40), /bad\.png.*damaged/],
    [huge, /bad\.png.*120 megapixels/],
  ]) {
    await card(page, 'disc')
      .locator('[name=pictures]')
      .setInputFiles([good, { ...good, name: 'bad.png', buffer }]);
    await page.getByText(message).waitFor();
  }
  expect(await onElement(page, ({ size, classes }) => [size, classes])).to.eql([
    7,
    ['cross', 'disc'],
  ]);
});

it('turns a photograph as its Exif says, and reads images and canvases alike', async () => {
  const page = await open('k="1"');
  const { buffer } = await encoded(page, 'disc', 20, 'jpeg');
  // An Exif segment whose one entry is the orientation 3: half a turn.
  const exif = Buffer.from(
    'ffe100224578696600004d4d002a00000008000101120003000000010003000000000000',
    'hex',
  );
  const turned = Buffer.concat([buffer.subarray(0, 2), exif, buffer.subarray(2)]);
  const labels = await onElement(
    page,
    async (element, files) => {
      const blobs = files.map((bytes) => new Blob([new Uint8Array(bytes)]));
      await element.fit(blobs.slice(0, 2), ['right', 'left']);
      const image = Object.assign(new Image(), { src: URL.createObjectURL(blobs[2]) });
      const canvas = Object.assign(document.createElement('canvas'), { width: 64, height: 48 });
      canvas.getContext('2d').drawImage(await createImageBitmap(blobs[0]), 0, 0);
      return element.predict([blobs[2], image, canvas]);
    },
    [buffer, (await encoded(page, 'disc', -20)).buffer, turned].map((bytes) => [...bytes]),
  );
  expect(labels).to.eql(['left', 'left', 'right']);
});

it('learns drawings by keyboard on a phone, and keeps its undo from the page', async () => {
  const page = await open('input="drawing"', {
    viewport: { width: 360, height: 700 },
    colorScheme: 'dark',
  });
  async function draw(arrow) {
    await page.getByRole('application').focus();
    for (const key of ['Space', arrow, arrow, arrow, 'Space']) await page.keyboard.press(key);
  }
  for (const [i, arrow] of ['ArrowRight', 'ArrowDown'].entries()) {
    await draw(arrow);
    await button(card(page, `Class ${i + 1}`), 'Add this picture').press('Enter');
    await sizeIs(page, i + 1);
    await page.getByText('Draw here').waitFor();
  }
  await draw('ArrowUp');
  await says(page, 'Class 2');
  expect(await axeViolations(page)).to.eql([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).to.equal(360);
  await page.evaluate(() => addEventListener('keydown', ({ key }) => (window.heard = key)));
  await page.keyboard.press('Control+z');
  await sizeIs(page, 1);
  expect(await page.evaluate(() => window.heard)).to.equal('Control');
});

it('shows the page’s own input in place of its own', async () => {
  const page = await pages.open(
    `${SCRIPT}<knn-classifier src="/data/iris.csv"><button slot="input">Mine</button></knn-classifier>`,
  );
  await button(page, 'Mine').waitFor();
  await page.locator('[part=label]').waitFor();
  expect(await page.locator('[part=inputs]').isVisible()).to.equal(false);
});

/** Gives a folder to the element, through its button or as the browser's own drop. */
const WAYS = {
  chosen: (page, root) => page.setInputFiles('[name=folders]', root),
  async dropped(page, root) {
    const { x, y } = await page.locator('.stage').boundingBox();
    const session = await page.context().newCDPSession(page);
    const files = ['ring', 'box'].map((name) => join(root, name));
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      const data = { items: [], files, dragOperationsMask: 1 };
      await session.send('Input.dispatchDragEvent', { type, x: x + 20, y: y + 20, data });
    }
  },
};

for (const [way, give] of Object.entries(WAYS)) {
  it(`adds all that can be read of ${way} folders, and names what it skipped`, async () => {
    const page = await open('input="files"');
    const root = join(folder, way);
    const [disc, cross] = [await encoded(page, 'disc'), await encoded(page, 'cross')];
    for (const [path, contents] of Object.entries({
      'ring/day1/a.png': disc.buffer,
      'ring/day2/no-extension': disc.buffer,
      'ring/day1/phone.heic': Buffer.from('\0\0\0\x18ftypheic\0\0\0\0mif1heic'),
      'ring/.DS_Store': 'junk',
      'box/day1/a.png': cross.buffer,
      'box/day1/cut.png': cross.buffer.subarray(0, 40),
      'box/day1/<b>logo.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>',
      'box/day1/Thumbs.db': 'junk',
      'box/notes.txt': 'junk',
    })) {
      mkdirSync(join(root, path, '..'), { recursive: true });
      writeFileSync(join(root, path), contents);
    }
    await page.locator('.stage').waitFor();
    await give(page, root);
    await page.getByText('Added 3 pictures, and skipped 4 files.').waitFor();
    expect((await onElement(page, (element) => element.examples())).labels).to.eql([
      'box',
      'ring',
      'ring',
    ]);
    const lines = await page.locator('[part=notice] li').allInnerTexts();
    expect(lines.map((line) => /((?:box|ring)\/.*)" is (\w+)/.exec(line).slice(1))).to.eql([
      ['box/day1/<b>logo.svg', 'damaged'],
      ['box/day1/cut.png', 'damaged'],
      ['box/notes.txt', 'not'],
      ['ring/day1/phone.heic', 'damaged'],
    ]);
    expect(await axeViolations(page)).to.eql([]);
    await button(page, 'Undo').click();
    await sizeIs(page, 0);
    await page.locator('[part=notice]').waitFor({ state: 'detached' });
  });
}

it('says so where the built-in descriptor scores poorly, and only there', async () => {
  const page = await open('input="files"');
  const pictures = ['disc', 'cross'].flatMap((name) =>
    Array.from({ length: 12 }, (_, i) => ({
      ...shape(name, i - 6),
      data: [...shape(name, i - 6).data],
    })),
  );
  /** Resolves once the held-out answers have been counted. */
  async function teach(labelOf) {
    await onElement(
      page,
      async (element, [given, labels]) => {
        const rows = given.map((each) => ({ ...each, data: Uint8Array.from(each.data) }));
        await element.fit(rows, labels);
        await element.classify(rows[5]);
      },
      [pictures, pictures.map((_, i) => labelOf(i))],
    );
    await page.locator('[part=trust]', { hasText: /\w/ }).waitFor();
  }
  const doubt = page.getByText('embedder="Xenova/dinov2-small"');
  await teach((i) => (i < 12 ? 'disc' : 'cross'));
  expect(await doubt.count()).to.equal(0);
  await teach((i) => 'abc'[i % 3]);
  await doubt.waitFor();
  const { accuracy } = await onElement(page, (element) => element.evaluate());
  expect(await doubt.innerText()).to.include(`held out, ${Math.round(100 * accuracy)}%`);
});

it('says that a canvas is scrambled, for a file, the camera and the pad', async () => {
  const page = await open('input="files camera drawing"', {
    init: () =>
      void (OffscreenCanvasRenderingContext2D.prototype.getImageData = (x, y, width, height) =>
        new ImageData(new Uint8ClampedArray(4 * width * height).fill(255), width)),
  });
  await onElement(page, (element) => {
    window.codes = [];
    element.addEventListener('knn-error', ({ detail }) => window.codes.push(detail.error.code));
  });
  const heard = (count) => page.waitForFunction((count) => window.codes.length >= count, count);
  await card(page, 'Class 1')
    .locator('[name=pictures]')
    .setInputFiles(await encoded(page, 'disc'));
  await heard(1);
  await page.getByRole('radio', { name: 'Camera' }).click();
  await button(page, 'Start the camera').click();
  await heard(2);
  await page.getByRole('radio', { name: 'Drawing' }).click();
  await page.getByRole('application').press('Space');
  await heard(3);
  await page.getByText('to prevent fingerprinting').waitFor();
  expect(await page.evaluate(() => window.codes)).to.eql(Array(3).fill('canvasBlocked'));
  await sizeIs(page, 0);
});
