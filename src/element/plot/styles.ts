import { css } from 'lit';

export const styles = css`
  figure {
    display: grid;
    gap: 6px;
    grid-template-columns: minmax(0, 1fr);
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
    justify-content: end;
    margin: -4px 10px 0 0;
  }
  .axis-title {
    display: inline-flex;
    align-items: center;
    gap: 6px;
    max-width: 100%;
    color: var(--muted);
    font-size: 0.8125rem;
    overflow-wrap: anywhere;
  }
  .axis-title select {
    height: 28px;
    max-width: 14em;
    color: var(--text);
  }
  .legend {
    display: flex;
    flex-wrap: wrap;
    gap: 0 12px;
    min-width: 0;
    margin-right: 10px;
    list-style: none;
    font-size: 0.8125rem;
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
    stroke: var(--edge);
  }
  .axes text {
    fill: var(--muted);
    font-size: 11px;
    font-variant-numeric: tabular-nums;
  }
  .plot-area {
    position: absolute;
    cursor: crosshair;
    touch-action: pan-y pinch-zoom;
    user-select: none;
  }
  .plot-area:focus {
    touch-action: none;
  }
  .plot-area.editing {
    cursor: pointer;
  }
  .plot-area > * {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    pointer-events: none;
  }
  .ball {
    fill: none;
    stroke: var(--text);
    stroke-opacity: 0.8;
    stroke-width: 1.25;
    stroke-dasharray: 4 3;
  }
  .links {
    stroke: var(--text);
    stroke-opacity: 0.55;
  }
  .neighbor {
    stroke: var(--text);
    stroke-width: 1.1;
    stroke-linejoin: round;
  }
  .query circle {
    fill: var(--text);
    stroke: var(--background);
    stroke-width: 2;
  }
  .query path {
    stroke: var(--background);
    stroke-width: 1.5;
  }
  .query.outside circle {
    fill: var(--background);
    stroke: var(--text);
  }
`;
