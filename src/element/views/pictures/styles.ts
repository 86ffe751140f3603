import { css } from 'lit';

export const styles = css`
  .source,
  .teaching {
    display: grid;
    gap: 10px;
    align-content: start;
    order: -2;
  }
  .teaching {
    gap: 16px;
    order: -1;
  }
  @container (min-width: 47em) {
    .pictures {
      grid-template-columns: clamp(19em, 40%, 28em) minmax(0, 1fr);
    }
    .teaching {
      order: 0;
    }
  }
  .actions {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
    align-items: center;
  }
  .tabs {
    display: flex;
    padding: 3px;
    border-radius: 8px;
    background: var(--_knn-surface);
  }
  .tabs label {
    position: relative;
    flex: 1;
    padding: 7px;
    border-radius: 6px;
    text-align: center;
  }
  .tabs .chosen {
    background: var(--_knn-background);
    box-shadow: 0 0 0 1px var(--_knn-edge);
    font-weight: 600;
  }
  .tabs label:has(:focus-visible) {
    outline: 2px solid var(--_knn-accent);
  }
  .tabs input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    opacity: 0;
    cursor: pointer;
  }

  .stage {
    position: relative;
    display: grid;
    place-items: center;
    aspect-ratio: 4 / 3;
    max-width: 28em;
    border: 1px solid var(--_knn-border);
    border-radius: 8px;
    background: var(--_knn-surface);
  }
  .stage > p {
    padding: 16px;
    text-align: center;
  }
  .stage :is(video, canvas, .pad, .pad svg) {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    border-radius: 7px;
    object-fit: contain;
  }
  .stage.user video {
    transform: scaleX(-1);
  }
  .stage.drawing {
    background: #fff;
    color: #5b6478;
  }
  .pad {
    cursor: crosshair;
    touch-action: none;
  }
  .pad path {
    fill: none;
    stroke: #111;
    stroke-width: 18;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .pad circle {
    fill: none;
  }
  .pad:focus-visible circle {
    stroke: #1f6fd6;
    stroke-width: 3;
  }
  .pill,
  .on-air {
    position: absolute;
    inset-inline-start: 8px;
    max-width: calc(100% - 16px);
    padding: 4px 10px;
    border-radius: 1em;
    font-weight: 600;
    pointer-events: none;
  }
  .pill {
    bottom: 8px;
    background: var(--_knn-background);
    color: var(--_knn-text);
    box-shadow: 0 0 0 1px var(--_knn-border);
  }
  .on-air {
    top: 8px;
    background: #b3261e;
    color: #fff;
  }

  .skipped {
    margin-bottom: 10px;
  }
  .skipped ul {
    max-height: 9em;
    margin: 0;
    padding-inline-start: 1.4em;
    overflow-y: auto;
  }

  .cards {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 19em), 1fr));
    gap: 10px;
    margin-bottom: 10px;
  }
  .card {
    display: grid;
    gap: 8px;
    align-content: start;
    padding: 10px 12px 12px;
    border: 1px solid var(--_knn-border);
    border-radius: 8px;
  }
  .card-head {
    display: flex;
    gap: 8px;
    align-items: center;
    white-space: nowrap;
  }
  .card-head input {
    flex: 1;
    width: 0;
    font-weight: 600;
  }
  .card .close {
    border-color: transparent;
    padding-inline: 9px;
  }
  .strip {
    display: grid;
    grid-template-columns: repeat(8, 1fr);
    gap: 3px;
  }
  /* An empty strip is as high as a full one, so that no button moves under a finger. */
  .strip:not(:has(button))::before {
    content: '';
    aspect-ratio: 1;
    border: 1px dashed var(--_knn-edge);
    border-radius: 4px;
  }
  .strip button {
    position: relative;
    min-width: 0;
    min-height: 0;
    padding: 0;
    border: 0;
  }
  .strip button:is(:hover, :focus-visible)::after {
    content: '×';
    position: absolute;
    inset: 0;
    display: grid;
    place-items: center;
    border-radius: 4px;
    background: #0009;
    color: #fff;
  }
  :is(.strip, .nearest) canvas {
    display: block;
    width: 100%;
    aspect-ratio: 1;
    border-radius: 4px;
    box-shadow: 0 0 0 1px var(--_knn-border);
    object-fit: cover;
  }
  .record {
    min-width: 9.5em;
    touch-action: none;
    user-select: none;
    -webkit-user-select: none;
  }
  .nearest {
    display: grid;
    grid-template-columns: repeat(5, minmax(0, 6em));
    gap: 8px;
    margin: 0 0 4px;
    padding: 0;
    list-style: none;
  }
  .nearest .labelled {
    max-width: 100%;
    margin-top: 4px;
    gap: 2px;
    font-size: max(0.85em, 11px);
  }
  .faint canvas {
    opacity: 0.4;
  }
`;
