import { html, type TemplateResult } from 'lit';
import type { Direction } from '../../../features/storage/history.js';
import type { ControlStrings } from '../../../locales/en/controls.js';

const SHORTCUTS = { undo: 'Control+Z Meta+Z', redo: 'Control+Shift+Z Meta+Shift+Z Control+Y' };

/** A button with no step to take stays focusable, so that the keyboard keeps its place. */
export function historyButtons(
  t: ControlStrings,
  can: Record<Direction, boolean>,
  onPress: (direction: Direction) => void,
): TemplateResult[] {
  return (['undo', 'redo'] as const).map(
    (direction) =>
      html`<button
        aria-disabled=${!can[direction]}
        aria-keyshortcuts=${SHORTCUTS[direction]}
        @click=${() => can[direction] && onPress(direction)}
      >
        ${t[direction]}
      </button>`,
  );
}

/** What a key press asks for. A field in which one types keeps its own undo. */
export function shortcutOf(event: KeyboardEvent): Direction | undefined {
  const [target] = event.composedPath() as Element[];
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented) return undefined;
  if (target.matches('[type="text"], [type="number"], textarea')) return undefined;
  // A layout with no Latin letters has its shortcuts where a US keyboard has them.
  const letter = (event.key < '\x80' ? event.key : event.code.replace('Key', '')).toLowerCase();
  if (letter === 'z') return event.shiftKey ? 'redo' : 'undo';
  return letter === 'y' && event.ctrlKey ? 'redo' : undefined;
}
