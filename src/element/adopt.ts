import type { CSSResult, LitElement } from 'lit';

/** Adds the styles of a part that loads later. A constructed sheet is allowed under any CSP. */
export function adopt(host: LitElement, styles: CSSResult): void {
  (host.renderRoot as ShadowRoot).adoptedStyleSheets.push(styles.styleSheet!);
}
