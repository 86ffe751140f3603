import { html, type TemplateResult } from 'lit';
import type { Direction } from '../../../features/storage/history.js';
import type { ControlStrings } from '../../../locales/en/controls.js';
import { ignoreFailure, type FeatureHost } from '../../host.js';
import type { ViewContext } from '../view.js';

const SHORTCUTS = { undo: 'Control+Z Meta+Z', redo: 'Control+Shift+Z Meta+Shift+Z Control+Y' };

/** A button with no step to take stays focusable, so that the keyboard keeps its place. */
export function historyButtons(
  t: ControlStrings,
  { host, session }: ViewContext,
): TemplateResult[] {
  return (['undo', 'redo'] as const).map((direction) => {
    const can = session.can(direction);
    return html`<button
      aria-disabled=${!can}
      aria-keyshortcuts=${SHORTCUTS[direction]}
      @click=${() => can && ignoreFailure(host[direction]())}
    >
      ${t[direction]}
    </button>`;
  });
}

/** What a key press asks for. A field in which one types keeps its own undo. */
function shortcutOf(event: KeyboardEvent): Direction | undefined {
  const [target] = event.composedPath() as Element[];
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented) return undefined;
  if (target.matches('[type="text"], [type="number"], textarea')) return undefined;
  // A layout with no Latin letters has its shortcuts where a US keyboard has them.
  const letter = (event.key < '\x80' ? event.key : event.code.replace('Key', '')).toLowerCase();
  if (letter === 'z') return event.shiftKey ? 'redo' : 'undo';
  return letter === 'y' && event.ctrlKey ? 'redo' : undefined;
}

/** Has the keys for undo and redo act on an element, whenever `isActive` says so. */
export function listenForShortcuts(host: FeatureHost, isActive: () => boolean): void {
  host.renderRoot.addEventListener('keydown', (event) => {
    const direction = isActive() && shortcutOf(event as KeyboardEvent);
    if (!direction) return;
    event.preventDefault();
    event.stopPropagation();
    ignoreFailure(host[direction]());
  });
}
