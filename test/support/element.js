export function mount(markup) {
  const holder = document.body.appendChild(document.createElement('div'));
  holder.innerHTML = markup;
  return holder.querySelector('knn-classifier');
}

/** A list that fills with the details of events. */
export function heard(target, name) {
  const details = [];
  target.addEventListener(name, ({ detail }) => details.push(detail));
  return details;
}

export function shown(element, part) {
  return element.shadowRoot
    .querySelector(`[part=${part}]`)
    ?.textContent.replace(/\s+/g, ' ')
    .trim();
}

export function urlOf(content) {
  return URL.createObjectURL(new Blob([content]));
}
