/** Keeps the events of the element's own fields from a form around it, and typed keys from the page's shortcuts. */
export function containEvents(root: ShadowRoot): void {
  for (const type of ['beforeinput', 'input', 'keydown', 'keypress', 'keyup']) {
    root.addEventListener(type, (event) => {
      const { key, ctrlKey, metaKey, target } = event as KeyboardEvent;
      const typed =
        key?.length === 1 &&
        !ctrlKey &&
        !metaKey &&
        (target as Element).matches('input, select, .plot-area');
      if (!key || typed) event.stopPropagation();
    });
  }
}
