import type { Content } from './content.js';

/** The tab that this panel belongs to. */
export const tabId = Number(new URLSearchParams(location.search).get('tab'));

export async function inPage<Name extends keyof Content>(
  name: Name,
  ...args: Parameters<Content[Name]>
): Promise<ReturnType<Content[Name]>> {
  const target = { tabId };
  const func = (method: string, values: unknown[]): unknown =>
    (knnPage![method as Name] as (...all: unknown[]) => unknown)(...values);
  try {
    await chrome.scripting.executeScript({ target, files: ['content.js'] });
    const [{ result }] = await chrome.scripting.executeScript({ target, func, args: [name, args] });
    return result as ReturnType<Content[Name]>;
  } catch (cause) {
    throw new Error(
      'This page cannot be read. If it is an ordinary web page, press the extension’s button again.',
      { cause },
    );
  }
}
