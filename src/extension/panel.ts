import { render } from 'lit';
import '../index.js';
import { withPanel } from '../locales/en/panel.js';
import { stringsFor } from '../locales/registry.js';
import { pageEvents, tabId } from './page.js';
import { panelView } from './panel-view.js';
import { PanelSession } from './session.js';

async function start(): Promise<void> {
  const t = withPanel(await stringsFor(navigator.language));
  Object.assign(document.documentElement, { lang: t.language, dir: t.direction });
  const draw = (): void => void render(panelView(t, session), document.querySelector('main')!);
  const session = new PanelSession(t, draw);

  // The element's own fields keep what is pasted into them.
  addEventListener('paste', (event) => {
    const [target] = event.composedPath() as Element[];
    const text = event.clipboardData!.getData('text/plain');
    if (!text || target.matches('input:not(#paste)')) return;
    event.preventDefault();
    session.paste(text);
  });
  // A file that reached the element would put another table's model in place of the chosen one's.
  for (const type of ['dragover', 'drop']) {
    addEventListener(type, (event) => event.stopPropagation(), true);
  }

  pageEvents.addEventListener('outdated', () => session.outdate());
  chrome.runtime.onMessage.addListener((message: { tabId: number }) => {
    if (message.tabId === tabId) session.readPage();
  });
  draw();
  session.readPage();
}

void start();
