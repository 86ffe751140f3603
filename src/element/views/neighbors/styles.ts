import { css } from 'lit';

export const styles = css`
  .neighbor-section {
    grid-column: 1 / -1;
    min-width: 0;
  }
  .neighbors {
    max-height: 17.6em;
    scroll-padding-top: 3.7em;
    white-space: nowrap;
  }
  .neighbors ~ p {
    margin-top: 6px;
  }
  .neighbors table {
    border-collapse: separate;
    border-spacing: 0;
  }
  .neighbors thead {
    position: sticky;
    top: 0;
    z-index: 1;
  }
  .neighbors thead th {
    position: static;
  }
  .neighbors .own > * {
    background: var(--_knn-surface);
    color: var(--_knn-text);
    font-weight: 600;
  }
  .neighbors tr:focus-visible {
    outline-offset: -2px;
  }
  .neighbors .marked {
    background: color-mix(in srgb, var(--_knn-text) 9%, var(--_knn-background));
  }
  .value,
  .name {
    max-width: 12em;
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .name {
    display: inline-block;
    max-width: 16em;
    vertical-align: top;
  }
  .opaque tbody th .name {
    max-width: 40em;
    white-space: normal;
    overflow-wrap: anywhere;
  }
  tbody .value {
    background: color-mix(in srgb, var(--_knn-accent) var(--_knn-share), transparent);
  }
  .neighbors tbody th > :is(img, svg, canvas) {
    display: block;
    max-height: 64px;
  }
  .with-text {
    max-height: 26em;
  }
  .with-text tbody :is(th, td) {
    vertical-align: top;
  }
  tbody .words {
    width: 100%;
    min-width: 16em;
    max-width: none;
    white-space: pre-line;
    overflow-wrap: anywhere;
  }
  .words > span {
    display: block;
  }
  .lone .labelled {
    max-width: 16em;
  }
  mark {
    color: inherit;
    background: color-mix(in srgb, #e69f00 34%, transparent);
    border-radius: 2px;
  }
  /* On a phone a text has a line of its own, beneath its label. */
  @container (max-width: 36em) {
    .lone tr {
      display: grid;
      grid-template-columns: minmax(4.5em, auto) minmax(0, 1fr) auto auto;
    }
    .lone :is([hidden], thead .words) {
      display: none;
    }
    .lone tbody :is(th, td:not(.words)) {
      border: 0;
      padding-bottom: 0;
    }
    .lone .labelled {
      max-width: 100%;
    }
    .lone .words {
      grid-column: 1 / -1;
      min-width: 0;
    }
  }
  .tag {
    padding: 0 5px;
    border: 1px solid var(--_knn-edge);
    border-radius: 8px;
    font-size: 0.9em;
  }
`;
