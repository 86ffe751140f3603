import { css } from 'lit';

export const styles = css`
  :host {
    --background: var(--knn-background, light-dark(#fff, #16191f));
    --surface: var(--knn-surface, light-dark(#f5f6f8, #1f232b));
    --text: var(--knn-text, light-dark(#1a1f29, #e8ebf0));
    --muted: var(--knn-muted, light-dark(#586174, #a3acbb));
    --border: var(--knn-border, light-dark(#dde1e8, #343a46));
    --accent: var(--knn-accent, light-dark(#1f5fbf, #86b7ff));
    --danger: light-dark(#b3261e, #ffa69e);
    --edge: color-mix(in srgb, var(--muted) 55%, var(--background));
    display: block;
    container-type: inline-size;
    contain-intrinsic-inline-size: 44rem;
    max-width: 100%;
    color-scheme: light dark;
    font:
      0.875rem/1.45 system-ui,
      sans-serif;
    text-align: start;
  }
  :host([hidden]) {
    display: none;
  }
  * {
    box-sizing: border-box;
  }
  p,
  ul,
  figure,
  fieldset {
    margin: 0;
    padding: 0;
  }
  fieldset {
    border: 0;
    min-width: 0;
  }

  /* After Okabe and Ito, whose colours stay distinct for colour-blind readers. */
  .c0 {
    color: var(--knn-class-1, #1f82c4);
  }
  .c1 {
    color: var(--knn-class-2, #e69f00);
  }
  .c2 {
    color: var(--knn-class-3, #009e73);
  }
  .c3 {
    color: var(--knn-class-4, #cc79a7);
  }
  .c4 {
    color: var(--knn-class-5, #d55e00);
  }
  .c5 {
    color: var(--knn-class-6, #56b4e9);
  }
  .c6 {
    color: var(--knn-class-7, #8a8a8a);
  }
  svg {
    fill: currentColor;
  }

  .frame {
    position: relative;
    background: var(--background);
    color: var(--text);
    border: 1px solid var(--border);
    border-radius: var(--knn-radius, 12px);
    overflow: clip;
    outline: none;
  }
  .body {
    display: grid;
    gap: 20px 28px;
    padding: 16px;
    grid-template-columns: minmax(0, 1fr);
  }
  .side {
    display: grid;
    gap: 18px;
    align-content: start;
    grid-template-columns: minmax(0, 1fr);
  }
  @container (min-width: 660px) {
    .body {
      padding: 20px;
    }

    .with-plot {
      grid-template-columns: clamp(240px, 34%, 340px) minmax(0, 1fr);
    }
  }
  .heading {
    margin-bottom: 6px;
    padding: 0;
    font-size: 0.8125rem;
    font-weight: 600;
  }
  .hint {
    color: var(--muted);
    font-size: 0.8125rem;
    font-weight: 400;
  }
  .number {
    text-align: end;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .announcement {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }

  input,
  select,
  button {
    font: inherit;
    color: inherit;
    accent-color: var(--accent);
  }
  input:where([type='number'], [type='text'], [type='date']),
  select,
  button {
    height: 32px;
    min-width: 0;
    padding: 0 8px;
    background: var(--background);
    border: 1px solid var(--edge);
    border-radius: 6px;
    text-overflow: ellipsis;
  }
  button {
    height: auto;
    min-height: 32px;
    padding: 4px 12px;
    font-weight: 500;
    cursor: pointer;
  }
  button:hover {
    border-color: var(--accent);
  }
  button:is(:disabled, [aria-disabled='true']) {
    opacity: 0.55;
    cursor: default;
    border-color: var(--edge);
  }
  button.primary {
    background: var(--accent);
    border-color: var(--accent);
    color: var(--background);
  }
  button.link {
    margin-block-start: 4px;
    margin-inline-end: 12px;
    padding: 0;
    border: 0;
    color: var(--accent);
  }
  [aria-invalid='true'] {
    border-color: var(--danger);
  }
  :focus-visible {
    outline: 2px solid var(--accent);
    outline-offset: 1px;
  }
  .inputs {
    position: relative;
  }
  button.another {
    position: absolute;
    inset-inline-end: 0;
    top: -32px;
    margin: 0;
    font-size: 0.8125rem;
  }
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(112px, 1fr));
    gap: 8px 10px;
  }
  .fields.many {
    max-height: 320px;
    overflow-y: auto;
    margin: -3px;
    padding: 3px;
  }
  .field {
    display: grid;
    gap: 2px;
    grid-template-columns: minmax(0, 1fr);
  }
  .field > span {
    color: var(--muted);
    font-size: 0.75rem;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .labelled {
    display: inline-flex;
    align-items: center;
    gap: 0.35em;
    max-width: 100%;
    vertical-align: top;
  }
  .labelled > span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .symbol {
    flex: none;
    width: 1em;
    height: 1em;
  }
  .prediction {
    padding: 12px 14px;
    background: var(--surface);
    border-radius: 8px;
  }
  [aria-busy='true'] {
    opacity: 0.5;
    transition: opacity 0.2s 0.5s;
  }
  .prediction .heading {
    margin: 0;
  }
  .verdict {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 10px;
    margin-bottom: 8px;
  }
  .verdict strong {
    min-width: 0;
    font-size: 1.5rem;
    font-weight: 650;
  }
  .verdict .labelled {
    display: inline;
    overflow-wrap: anywhere;
  }
  .verdict .labelled > span {
    white-space: normal;
  }
  .verdict .symbol {
    width: 0.75em;
    height: 0.75em;
    margin-inline-end: 0.25em;
  }
  .verdict.none {
    margin: 4px 0 0;
    color: var(--muted);
  }
  .probabilities {
    display: grid;
    grid-template-columns: fit-content(45%) minmax(0, 1fr) 2.9em;
    gap: 4px 8px;
  }
  .probabilities li {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: subgrid;
    align-items: center;
  }
  .probabilities .labelled {
    min-width: 0;
  }
  .bar {
    width: 100%;
    height: 8px;
    border-radius: 4px;
    background: var(--border);
  }

  .scroll {
    overflow: auto;
  }
  table {
    width: 100%;
    border-collapse: collapse;
    font-size: 0.8125rem;
  }
  th,
  td {
    padding: 3px 6px;
    text-align: start;
    border-bottom: 1px solid var(--border);
  }
  tbody tr:last-child > * {
    border-bottom: 0;
  }
  th {
    font-weight: 400;
  }
  thead th {
    position: sticky;
    top: 0;
    background: var(--background);
    color: var(--muted);
    white-space: nowrap;
  }
  table .labelled {
    max-width: 9.5em;
  }

  .footer {
    display: flex;
    flex-wrap: wrap;
    gap: 2px 20px;
    padding: 8px 16px;
    border-top: 1px solid var(--border);
    color: var(--muted);
    font-size: 0.75rem;
    line-height: 24px;
  }
  .footer details[open] {
    flex-basis: 100%;
  }
  .footer :is(p, ul) {
    padding-inline-start: 16px;
    line-height: 1.6;
    overflow-wrap: anywhere;
  }
  summary {
    cursor: pointer;
  }

  .warnings {
    display: grid;
    gap: 4px;
    padding: 8px 12px;
    list-style: none;
    background: color-mix(in srgb, #e69f00 14%, var(--background));
    border-inline-start: 3px solid #e69f00;
    border-radius: 4px;
    font-size: 0.8125rem;
    overflow-wrap: anywhere;
  }
  .warnings[tabindex] {
    max-height: 220px;
    overflow-y: auto;
  }
  .banner {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
    padding: 10px 16px;
    background: color-mix(in srgb, var(--accent) 9%, var(--background));
    overflow-wrap: anywhere;
  }
  .banner p {
    flex: 1 1 24em;
  }
  .error {
    background: color-mix(in srgb, var(--danger) 9%, var(--background));
  }
  .error strong {
    display: block;
    color: var(--danger);
  }
  .empty {
    display: grid;
    justify-items: center;
    align-content: center;
    gap: 6px;
    min-height: 220px;
    padding: 24px;
    text-align: center;
  }
  .empty svg {
    width: 84px;
  }
  .empty .ring {
    fill: none;
    stroke: var(--edge);
    stroke-dasharray: 3 3;
  }
  .empty button {
    margin-top: 8px;
  }
  /* It floats, so that nothing moves under the pointer, and stays in view in a tall element. */
  .progress-anchor {
    position: sticky;
    top: 0;
    z-index: 2;
    height: 0;
  }
  .progress {
    display: flex;
    align-items: center;
    gap: 12px;
    padding: 8px 16px;
    background: var(--background);
    border-bottom: 1px solid var(--border);
    box-shadow: 0 2px 8px #0002;
  }
  .progress label {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 12px;
    min-height: 32px;
    white-space: nowrap;
  }
  progress {
    flex: 1;
    width: 0;
    accent-color: var(--accent);
  }
`;
