const SHOWN_MS = 2500;

/** Has a button copy what `source` holds. It also shows and selects that, for where the clipboard is refused. */
export function copiesText(button: HTMLElement, source: HTMLElement): void {
  const label = button.textContent;
  let timer: ReturnType<typeof setTimeout>;
  const copy = async (): Promise<void> => navigator.clipboard.writeText(source.textContent);
  const say = (text: string): void => {
    button.textContent = text;
    clearTimeout(timer);
    timer = setTimeout(() => (button.textContent = label), SHOWN_MS);
  };
  button.addEventListener('click', () => {
    source.hidden = false;
    getSelection()?.selectAllChildren(source);
    copy().then(
      () => say('Copied'),
      () => say('No clipboard: copy the selection'),
    );
  });
}
