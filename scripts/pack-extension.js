/** Completes `build/extension` with its manifest and that file's languages, and zips it for the store. */
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { zipSync } from 'fflate';
import { runnerImport } from 'vite';

const FOLDER = 'build/extension';
const LANGUAGES = 'src/locales/languages';

const source = async (path) => (await runnerImport(`./${path}`, { configFile: false })).module;
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

function writeJson(name, value) {
  mkdirSync(dirname(join(FOLDER, name)), { recursive: true });
  writeFileSync(join(FOLDER, name), JSON.stringify(value, null, 2));
}

/** Chrome knows Chinese only by its region. */
const chromeName = (tag) => (tag === 'zh' ? 'zh_CN' : tag.replace('-', '_'));

export async function packExtension() {
  const { version } = readJson('package.json');
  writeJson('manifest.json', { ...readJson('src/extension/manifest.json'), version });
  cpSync('LICENSE', join(FOLDER, 'LICENSE'));

  const { formatsFor } = await source('src/locales/formats.ts');
  const languages = { en: (await source('src/locales/en/panel.ts')).englishPanel };
  for (const file of readdirSync(LANGUAGES)) {
    const tag = basename(file, '.ts');
    languages[tag] = (await source(`${LANGUAGES}/${file}`)).default(formatsFor(tag));
  }
  for (const [tag, { manifest = {} }] of Object.entries(languages)) {
    const messages = Object.entries(manifest).map(([key, message]) => [key, { message }]);
    writeJson(`_locales/${chromeName(tag)}/messages.json`, Object.fromEntries(messages));
  }

  const files = readdirSync(FOLDER, { recursive: true })
    .filter((name) => statSync(join(FOLDER, name)).isFile())
    .map((name) => [name.replaceAll(sep, '/'), readFileSync(join(FOLDER, name))]);
  writeFileSync(`${FOLDER}.zip`, zipSync(Object.fromEntries(files)));
}
