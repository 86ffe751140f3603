/** Finds the browsers that tests and benchmarks run in. */
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

const isRoot = process.getuid?.() === 0;

const CHROME_NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
];
const CHROME_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  ...['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].map((name) =>
    join(process.env[name] ?? '', 'Google/Chrome/Application/chrome.exe'),
  ),
];

export const CHROME_FLAGS = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  ...(isRoot ? ['--no-sandbox'] : []),
];

/** Gives a software adapter where there is no GPU. */
export const WEBGPU_FLAGS = ['--enable-unsafe-webgpu'];

/** Leaves `navigator.gpu` in place, with no adapter, even on a machine that has a GPU. */
export const NO_ADAPTER_FLAGS = ['--disable-gpu'];

function onPath(names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

function fromSetting(name) {
  const path = process.env[name];
  if (path && !existsSync(path)) throw new Error(`${name} is ${path}, which does not exist.`);
  return path || undefined;
}

function installFromApt() {
  console.log(
    'No Chrome found. Installing Chromium with apt-get. To use another, set CHROME_PATH.',
  );
  const options = { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  execFileSync('apt-get', ['update', '-qq'], options);
  execFileSync('apt-get', ['install', '-y', '-qq', 'chromium'], options);
  return onPath(['chromium']);
}

async function download() {
  const { install, resolveBuildId, detectBrowserPlatform, getInstalledBrowsers } =
    await import('@puppeteer/browsers');
  const cacheDir = join(homedir(), '.cache', 'knn-classifier');
  const [cached] = await getInstalledBrowsers({ cacheDir });
  if (cached) return cached.executablePath;
  console.log(`No Chrome found. Downloading Chrome for Testing to ${cacheDir}.`);
  const buildId = await resolveBuildId('chrome', detectBrowserPlatform(), 'stable');
  return (await install({ browser: 'chrome', buildId, cacheDir })).executablePath;
}

/** The path of Chrome or Chromium, which is installed if there is none. */
export async function findChrome() {
  const found =
    fromSetting('CHROME_PATH') ?? onPath(CHROME_NAMES) ?? CHROME_PLACES.find(existsSync);
  return found ?? (isRoot && onPath(['apt-get']) ? installFromApt() : download());
}

export function findFirefox() {
  const found = fromSetting('FIREFOX_PATH') ?? onPath(['firefox-esr', 'firefox']);
  if (!found) throw new Error('Firefox was not found. Install it, or set FIREFOX_PATH.');
  return found;
}

/** As Debian and Ubuntu install them. */
export function findWebKit() {
  const driver = onPath(['xvfb-run']) && onPath(['WebKitWebDriver']);
  const places = driver
    ? readdirSync('/usr/lib').flatMap((folder) =>
        ['4.1', '4.0'].map((api) => `/usr/lib/${folder}/webkit2gtk-${api}/MiniBrowser`),
      )
    : [];
  const browser = places.find(existsSync);
  if (!browser) throw new Error('WebKit was not found. Install webkit2gtk-driver, xvfb and xauth.');
  return { driver, browser };
}

/** Chromium under Playwright, for whole pages. */
export async function launchChrome(flags = NO_ADAPTER_FLAGS) {
  const { chromium } = await import('playwright-core');
  return chromium.launch({ executablePath: await findChrome(), args: [...CHROME_FLAGS, ...flags] });
}
