import type { CSSResult, LitElement } from 'lit';

const adopted = new WeakMap<LitElement, Set<CSSResult>>();

/**
 * Adds to an element's styles, and applies them all. A constructed sheet is allowed under any CSP,
 * but belongs to one document, and is dropped when the element moves to another.
 */
export function adopt(host: LitElement, ...added: CSSResult[]): void {
  const all = new Set([...(adopted.get(host) ?? []), ...added]);
  adopted.set(host, all);
  const view = host.ownerDocument.defaultView;
  if (!view) return;
  const sheetOf = ({ styleSheet, cssText }: CSSResult): CSSStyleSheet => {
    if (view === window) return styleSheet!;
    const sheet = new view.CSSStyleSheet();
    sheet.replaceSync(cssText);
    return sheet;
  };
  host.shadowRoot!.adoptedStyleSheets = [...all].map(sheetOf);
}
