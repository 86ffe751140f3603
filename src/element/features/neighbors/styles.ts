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
  tbody .value {
    background: color-mix(in srgb, var(--_knn-accent) var(--_knn-share), transparent);
  }
  .neighbors tbody th > :is(img, svg, canvas) {
    display: block;
    max-height: 64px;
  }
  .tag {
    padding: 0 5px;
    border: 1px solid var(--_knn-edge);
    border-radius: 8px;
    font-size: 0.9em;
  }
`;
