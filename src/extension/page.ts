import type { Content } from './content.js';

/** The tab that this panel belongs to. */
export const tabId = Number(new URLSearchParams(location.search).get('tab'));

let port: chrome.runtime.Port | undefined;

/** Gets an `outdated` event when the page has changed the data under the predictions on show. */
export const pageEvents = new EventTarget();

/** Rejects if the page may not be read. */
export async function inPage<Name extends keyof Content>(
  name: Name,
  ...args: Parameters<Content[Name]>
): Promise<ReturnType<Content[Name]>> {
  const target = { tabId };
  const func = (method: string, values: unknown[]): unknown =>
    (knnPage![method as Name] as (...all: unknown[]) => unknown)(...values);
  await chrome.scripting.executeScript({ target, files: ['content.js'] });
  if (!port) {
    // By this the page learns when the panel closes.
    port = chrome.tabs.connect(tabId);
    port.onMessage.addListener((type: string) => pageEvents.dispatchEvent(new Event(type)));
    port.onDisconnect.addListener(() => (port = undefined));
  }
  const [{ result }] = await chrome.scripting.executeScript({ target, func, args: [name, args] });
  return result as ReturnType<Content[Name]>;
}
