import { css } from 'lit';

export const styles = css`
  .lesson {
    display: grid;
    gap: 8px;
  }
  @container (max-width: 46.99em) {
    .lesson {
      order: -1;
    }
    .diagram {
      order: 1;
    }
  }
  .lesson .heading {
    margin: 0;
  }
  .steps {
    display: grid;
    grid-template-columns: repeat(4, 1fr);
    gap: 6px;
  }
  .steps button {
    padding-inline: 4px;
  }
  .step-text {
    min-height: 4.4em;
  }
  .diagram {
    width: 100%;
    max-width: 420px;
    overflow: visible;
  }
  .diagram text {
    fill: var(--_knn-text);
    font-size: 12px;
    paint-order: stroke;
    stroke: var(--_knn-background);
    stroke-width: 4;
  }
  .diagram .axis {
    fill: var(--_knn-muted);
    font-style: italic;
  }
  .unsplit circle {
    stroke-dasharray: 3 2;
  }
  .lesson .link {
    justify-self: start;
  }
  .branch {
    stroke: var(--_knn-edge);
  }
  .node circle {
    fill: var(--_knn-background);
    stroke: var(--_knn-border);
  }
  .seen {
    fill: none;
  }
  .seen,
  .examined circle {
    stroke: var(--_knn-muted);
  }
  .nearest circle {
    stroke: var(--_knn-text);
    stroke-width: 2;
  }
  .split {
    stroke: var(--_knn-muted);
  }
  .current circle,
  :is(.seen, .split).current {
    stroke: var(--_knn-accent);
    stroke-width: 3;
  }
  .left-out {
    opacity: 0.25;
  }
  .pruned {
    fill: var(--_knn-muted);
    opacity: 0.35;
  }
`;
