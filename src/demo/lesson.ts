import textbook from '../../data/textbook.csv?url&no-inline';
import type { KnnClassifierElement } from '../index.js';

const ORDERS = [1, 1.25, 1.5, 1.75, 2, 2.5, 3, 5, 10, Infinity];

export function startLesson(): void {
  const element = document.getElementById('lesson') as KnnClassifierElement;
  const slider = document.getElementById('order') as HTMLInputElement;
  const follow = (): void => {
    const p = (element.p = ORDERS[slider.valueAsNumber]);
    const text = p === Infinity ? '∞' : String(p);
    document.getElementById('order-shown')!.textContent = text;
    slider.setAttribute('aria-valuetext', text);
  };
  slider.addEventListener('input', follow);
  follow();
  element.src = textbook;
  // The element shows a failure itself.
  element.classify([3, 4.5]).catch(() => {});
}
