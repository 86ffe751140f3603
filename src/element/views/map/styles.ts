import { css } from 'lit';

export const styles = css`
  figure {
    display: grid;
    gap: 6px;
    grid-template-columns: minmax(0, 1fr);
  }
  .pinned {
    position: sticky;
    top: var(--knn-sticky-top, 0);
    z-index: 2;
    display: flex;
    align-items: center;
    gap: 8px;
    height: 2.6em;
    padding: 0 12px;
    overflow: hidden;
    background: var(--_knn-surface);
    border-radius: 8px;
    white-space: nowrap;
  }
  .pinned .hint,
  .tip p {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .pinned strong {
    flex: none;
    max-width: 80%;
    font-size: 1.15em;
  }
  @media (min-height: 600px) {
    @container (min-width: 47em) {
      .pinned {
        display: none;
      }
    }
  }
  .plot-head {
    display: flex;
    flex-wrap: wrap-reverse;
    justify-content: space-between;
    align-items: center;
    gap: 6px 16px;
  }
  .plot-foot {
    display: flex;
    justify-content: space-between;
    gap: 8px;
    margin-inline-end: 10px;
  }
  .zoom {
    display: flex;
    align-items: center;
    gap: 4px;
    white-space: nowrap;
  }
  .zoom button {
    min-height: max(2em, 28px);
    padding: 5px 6px;
  }
  .zoom svg {
    display: block;
    width: 16px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.5;
  }
  .zoom .hint {
    overflow: hidden;
    margin-inline-start: 4px;
  }
  .zoom,
  .plot-foot .axis-title,
  .axis-title .axis-title {
    min-width: 0;
  }
  .axis-title {
    display: inline-flex;
    align-items: center;
    gap: 6px;
    max-width: 100%;
    color: var(--_knn-muted);
    font-size: max(0.93em, 12px);
    overflow-wrap: anywhere;
  }
  .axis-title select {
    height: max(2em, 28px);
    max-width: min(100%, 16em);
    color: var(--_knn-text);
  }
  .legend {
    display: flex;
    flex-wrap: wrap;
    gap: 0 12px;
    min-width: 0;
    margin-inline-end: 10px;
    list-style: none;
    font-size: max(0.93em, 12px);
  }
  .legend .labelled {
    max-width: 12em;
  }
  .shades {
    align-items: center;
    gap: 0 6px;
  }
  .ramp {
    width: 72px;
    height: 8px;
    border-radius: 4px;
  }
  .plot-box {
    position: relative;
    direction: ltr;
  }
  .palette {
    display: none;
  }
  .plot-axes {
    display: block;
    overflow: visible;
  }
  .axes :is(rect, path) {
    fill: none;
    stroke: var(--_knn-edge);
  }
  .axes text {
    fill: var(--_knn-muted);
    font-size: 11px;
    font-variant-numeric: tabular-nums;
  }
  .plot-area {
    position: absolute;
    cursor: crosshair;
    overflow: hidden;
    touch-action: pan-y;
    -webkit-user-select: none;
    user-select: none;
  }
  .plot-area.pointing {
    cursor: pointer;
  }
  .plot-area.away {
    touch-action: none;
  }
  .plot-area > :not(.grip) {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    transform-origin: 0 0;
    pointer-events: none;
  }
  .grip {
    position: absolute;
    width: 40px;
    height: 40px;
    margin: -20px;
    border-radius: 50%;
    cursor: grab;
    touch-action: none;
  }
  .mark {
    fill: none;
    stroke: var(--_knn-accent);
    stroke-width: 3;
  }
  .tip {
    position: absolute;
    padding: 6px 9px;
    background: var(--_knn-background);
    border: 1px solid var(--_knn-edge);
    border-radius: 6px;
    box-shadow: 0 2px 8px #0003;
    font-size: max(0.93em, 12px);
    white-space: nowrap;
  }
  .links.tied {
    stroke-dasharray: 2 2;
  }
  .ball {
    fill: none;
    stroke: var(--_knn-text);
    stroke-opacity: 0.8;
    stroke-width: 1.25;
    stroke-dasharray: 4 3;
  }
  .links {
    stroke: var(--_knn-text);
    stroke-opacity: 0.55;
  }
  .neighbor {
    stroke: var(--_knn-text);
    stroke-width: 1.1;
    stroke-linejoin: round;
  }
  /* It is hollow, so that a point beneath it shows. */
  .query > * {
    fill: none;
    stroke: var(--_knn-text);
    stroke-width: 2;
  }
  .query .halo {
    stroke: var(--_knn-background);
    stroke-width: 4;
  }
  .query.outside circle {
    stroke-dasharray: 3 2;
  }
`;
