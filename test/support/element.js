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

/** Has `fetch` answer a made-up URL with whatever `file.body` and `file.status` are at the time. */
export function served(body) {
  const file = { body, status: 200, url: `/served/${Math.random()}` };
  const { fetch } = window;
  window.fetch = async (url, ...rest) =>
    url === file.url ? new Response(file.body, { status: file.status }) : fetch(url, ...rest);
  return file;
}

export function button(element, text) {
  return [...element.shadowRoot.querySelectorAll('button')].find(
    (each) => each.textContent.trim() === text,
  );
}

export function urlOf(content) {
  return URL.createObjectURL(new Blob([content]));
}
