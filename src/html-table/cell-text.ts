/** The text of a table's cell, as a person reads it. */

/** Whatever is no part of a cell's value. */
const NOISE =
  'script, style, template, table, [data-knn-ignore], [role="doc-noteref"], sup.reference';

/** A mark that follows a value, such as `12[3]`, `12†` or `Rodent*`. A grade such as `A*` keeps its star. */
const FOOTNOTE_MARK =
  /(?<=\S) ?(\[(\d{1,3}|[a-z]|[a-z]{1,4} ?\d{1,3}|citation needed)\]|[†‡§¶]|(?<=\d\**|\p{L}{3}\**|[%)\]]\**)\*)$/iu;

/** A footnote mark is within this many characters of the end. */
const MARK_REACH = 32;

/** How a page shows an empty cell: by a lone dash, a footnote mark alone, or an editor's note such as `[data missing]`. */
const NOTHING =
  /^([-–—−]|(\[(\d{1,3}|[a-z]|(note|nb) ?\d+|[a-z ]*(missing|needed|unknown))\] ?)+)$/;

const SORT_ARROWS = /[▲▼△▽▴▾↑↓↕⇅⬍]/gu;

const BLOCKS = 'br, hr, p, div, li, dt, dd, pre, blockquote, center, h1, h2, h3, h4, h5, h6';

/** With a mere space in its place, this break would make one number or a range of two values. */
const BREAK_IN_NUMBERS = /(?<=\d)\n(?=[-−–+.,]?\d)/g;

/** Elements of a frame are no instances of this window's classes. */
const isElement = (node: Node): node is Element => node.nodeType === Node.ELEMENT_NODE;

/** Outside a document nothing is computed, so the markup has to say. */
export function isHidden(element: Element, style = getComputedStyle(element)): boolean {
  if (style.display !== '') return style.display === 'none';
  return element.hasAttribute('hidden') || (element as HTMLElement).style?.display === 'none';
}

/** Text for screen readers is clipped away, or put far off the page. */
function isOffScreen(style: CSSStyleDeclaration): boolean {
  const clipped =
    /^rect\(([01]px,? ?){4}\)/.test(style.clip) ||
    /^inset\((50|100)%/.test(style.clipPath) ||
    parseFloat(style.left) < -999;
  return (
    style.fontSize === '0px' || style.opacity === '0' || (style.position === 'absolute' && clipped)
  );
}

/** The items of a flexible row are computed as blocks, yet stand side by side. */
function breaksLine(element: Element, { display }: CSSStyleDeclaration): boolean {
  if (element.matches(BLOCKS)) return true;
  if (!/^(block|flex|grid|list-item|flow-root)$/.test(display)) return false;
  const parent = getComputedStyle(element.parentElement!);
  return !(parent.display.endsWith('flex') && parent.flexDirection.startsWith('row'));
}

/** A line break of the markup is only a space, unless the style keeps it. */
function shownText({ nodeValue, parentElement }: Node): string {
  const text = nodeValue!;
  const kept =
    text.includes('\n') && /^(pre|break)/.test(getComputedStyle(parentElement!).whiteSpace);
  return kept ? text : text.replaceAll('\n', ' ');
}

/** A raised number after a unit is a power, as in m². Any other short raised text is a footnote mark. */
function isFootnote(sup: Element): boolean {
  const text = sup.textContent.trim();
  if (sup.querySelector('a') || sup.closest('a')?.textContent.trim() === text) return true;
  const before = (sup.previousSibling?.textContent ?? '').slice(-MARK_REACH);
  const power =
    /^[-−]?\d+$/.test(text) &&
    (/(^|[\s\d(/])([kcm]?m|ft|mi|in)$/.test(before) || /[×x·]\s*10$/.test(before));
  return (
    !power && !/^(st|nd|rd|th)$/.test(text) && /^(\[.{1,20}\]|\(?[\w*†‡§,]{1,4}\)?)$/.test(text)
  );
}

/** What a control holds. Nothing for any other element. */
function valueOf(element: Element): string | undefined {
  if (element.localName === 'select') {
    return (element as HTMLSelectElement).selectedOptions[0]?.text ?? '';
  }
  if (!element.matches('input, textarea')) return undefined;
  const { type, checked, value } = element as HTMLInputElement;
  if (type === 'checkbox' || type === 'radio') return checked ? 'yes' : 'no';
  return /^(button|submit|reset|password|hidden|file|image)$/.test(type) ? '' : value;
}

/** A cell's text with its line breaks. `alternatives` takes what stands in for pictures, to use if the cell shows no text. */
function textIn(cell: Element, inHeader: boolean, alternatives: string[]): string {
  const isVisible = cell.childElementCount > 0 && getComputedStyle(cell).visibility === 'visible';
  const textBelow = ({ childNodes }: Node): string => Array.from(childNodes, textOf).join('');

  function textOf(node: Node): string {
    if (!isElement(node)) return node.nodeType === Node.TEXT_NODE ? shownText(node) : '';
    // A header's name is often on the button that sorts by it, whereas a button in a row is an action.
    if (node.matches(NOISE) || (node.localName === 'button' && !inHeader)) return '';
    const style = getComputedStyle(node);
    if (isHidden(node, style) || (style.visibility === 'hidden' && isVisible)) {
      return '';
    }
    const value = valueOf(node);
    if (value !== undefined) return inHeader ? '' : value;
    const text = node.localName === 'svg' ? '' : textBelow(node);
    if (isOffScreen(style) || text.trim() === '') {
      const name =
        node.getAttribute('alt') ??
        node.getAttribute('aria-label') ??
        node.getAttribute('title') ??
        node.querySelector(':scope > title')?.textContent;
      alternatives.push(text.trim() || (name ?? ''));
      return isOffScreen(style) ? '' : breaksLine(node, style) ? '\n' : text;
    }
    // A value that is struck out gives way to the one beside it.
    if (node.matches('[aria-hidden="true"], s, del, strike')) {
      alternatives.push(text.trim());
      return '';
    }
    if (node.localName === 'sup') {
      return isFootnote(node) ? '' : /\d/.test(text) ? `^${text}` : text;
    }
    return breaksLine(node, style) ? `\n${text}\n` : text;
  }

  return textBelow(cell);
}

function withoutFootnotes(text: string): string {
  let end = text.length;
  for (let mark; (mark = FOOTNOTE_MARK.exec(text.slice(Math.max(0, end - MARK_REACH), end)));) {
    end -= mark[0].length;
  }
  return text.slice(0, end);
}

export function visibleText(cell: HTMLTableCellElement, inHeader: boolean): string {
  if (cell.hasAttribute('data-knn-ignore')) return '';
  const alternatives: string[] = [];
  const shown = textIn(cell, inHeader, alternatives);
  // Soft hyphens, zero-width spaces and marks of direction are no more visible than a hidden element.
  const text = (inHeader ? shown.replace(SORT_ARROWS, '') : shown)
    .replace(/[\u00ad\u200b\u200e\u200f\ufeff]/g, '')
    .replace(/\s+/g, (space) => (space.includes('\n') && !inHeader ? '\n' : ' '))
    .replace(BREAK_IN_NUMBERS, '; ')
    .replaceAll('\n', ' ')
    .trim();
  const value = withoutFootnotes(text || (alternatives.findLast(Boolean) ?? ''))
    .replace(/ ?[×x·] ?10\^/, 'e')
    .replace(/e−(?=\d)/, 'e-');
  return NOTHING.test(value) ? '' : value;
}
