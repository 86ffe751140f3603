import { css } from 'lit';

export const styles = css`
  /*
   * Internal names start with --_knn-, so that a page's var(--accent) in --knn-accent is no cycle.
   * Each default is mixed with a system colour, and so follows color-scheme.
   */
  :host {
    --_knn-background: var(--knn-background, Canvas);
    --_knn-surface: var(--knn-surface, color-mix(in srgb, #8491ab 10%, Canvas));
    --_knn-text: var(--knn-text, color-mix(in srgb, #8491ab 18%, CanvasText));
    --_knn-muted: var(--knn-muted, color-mix(in srgb, #8491ab 64%, CanvasText));
    --_knn-border: var(--knn-border, color-mix(in srgb, #8491ab 30%, Canvas));
    --_knn-accent: var(--knn-accent, color-mix(in srgb, #2f86ff 70%, CanvasText));
    --_knn-danger: color-mix(in srgb, #ff4a3d 68%, CanvasText);
    --_knn-edge: color-mix(in srgb, var(--_knn-muted) 55%, var(--_knn-background));
    display: block;
    max-width: 100%;
    color-scheme: light dark;
    font:
      var(--knn-font-size, max(0.875em, 13px)) system-ui,
      sans-serif;
    writing-mode: horizontal-tb;
  }
  /* Where the page leaves the width to the element, this asks for 50em, and gives way down to 200px. */
  :host::before {
    content: '';
    display: grid;
    grid-template-columns: minmax(200px, 50em);
    max-width: 100%;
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

  /* Of all that it would inherit from the page, it keeps only what is named here. */
  .frame {
    all: initial;
    display: block;
    font-family: inherit;
    font-size: inherit;
    line-height: 1.45;
    color-scheme: inherit;
    visibility: inherit;
    pointer-events: inherit;
    -webkit-text-size-adjust: 100%;
    container-type: inline-size;
    isolation: isolate;
    position: relative;
    background: var(--_knn-background);
    color: var(--_knn-text);
    border: 1px solid var(--_knn-border);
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
  /* In one column the map follows the inputs, as what changes with the answer must not move it. */
  .side {
    display: contents;
  }
  .input-slot {
    display: block;
    min-width: 0;
  }
  .input-slot,
  .main {
    order: -2;
  }
  /* About the room that the map takes, so that little moves when it comes. */
  .plot-room {
    box-sizing: content-box;
    min-height: 220px;
    max-height: 440px;
    aspect-ratio: 1 / 0.72;
    width: 100%;
    padding-bottom: clamp(10.5em, 24em - 15cqi, 20em);
    align-content: center;
    text-align: center;
  }
  @container (min-width: 47em) {
    .body {
      padding: 20px;
    }

    .side {
      display: grid;
      gap: 18px;
      align-content: start;
      grid-template-columns: minmax(0, 1fr);
    }
    .main {
      order: 0;
    }
    .with-plot {
      grid-template-columns: clamp(17em, 34%, 24em) minmax(0, 1fr);
    }
  }
  .heading {
    margin-bottom: 6px;
    padding: 0;
    font-size: max(0.93em, 12px);
    font-weight: 600;
  }
  .hint {
    color: var(--_knn-muted);
    font-size: max(0.93em, 12px);
    font-weight: 400;
  }
  :is(table, .choice, .tip, .legend, .edit-tools, .checks) :is(.hint, .heading, .check) {
    font-size: 1em;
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
  textarea,
  select,
  button {
    font: inherit;
    color: inherit;
    accent-color: var(--_knn-accent);
  }
  input:where([type='number'], [type='text'], [type='date']),
  textarea,
  select,
  button {
    height: max(2.3em, 32px);
    min-width: 0;
    padding: 0 8px;
    background: var(--_knn-background);
    border: 1px solid var(--_knn-edge);
    border-radius: 6px;
    text-overflow: ellipsis;
  }
  textarea {
    height: auto;
    padding: 6px 8px;
    resize: vertical;
  }
  button {
    height: auto;
    min-height: max(2.3em, 32px);
    padding: 4px 12px;
    font-weight: 500;
    cursor: pointer;
    touch-action: manipulation;
  }
  /* With smaller text, an iPhone zooms the page when a field is tapped. */
  @media (pointer: coarse) {
    input,
    textarea,
    select {
      font-size: max(1em, 16px);
    }
  }
  button:hover {
    border-color: var(--_knn-accent);
  }
  button:is(:disabled, [aria-disabled='true']) {
    opacity: 0.55;
    cursor: default;
    border-color: var(--_knn-edge);
  }
  button.primary {
    background: var(--_knn-accent);
    border-color: var(--_knn-accent);
    color: var(--_knn-background);
  }
  button.link {
    margin-block-start: 4px;
    margin-inline-end: 12px;
    padding: 0;
    border: 0;
    color: var(--_knn-accent);
  }
  [aria-invalid='true'] {
    border-color: var(--_knn-danger);
  }
  :focus-visible {
    outline: 2px solid var(--_knn-accent);
    outline-offset: 1px;
  }
  .inputs {
    position: relative;
  }
  button.another {
    position: absolute;
    inset-inline-end: 0;
    top: min(-2.3em, -32px);
    margin: 0;
    font-size: max(0.93em, 12px);
  }
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(47%, 8em), 1fr));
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
  .field.whole {
    grid-column: 1 / -1;
  }
  .field > span {
    color: var(--_knn-muted);
    font-size: max(0.86em, 12px);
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
    unicode-bidi: plaintext;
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
    background: var(--_knn-surface);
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
    font-size: 1.7em;
    font-weight: 650;
  }
  .verdict .labelled {
    vertical-align: baseline;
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
  .trust {
    margin-top: 8px;
  }
  .verdict.none {
    margin: 4px 0 0;
    color: var(--_knn-muted);
  }
  .probabilities {
    display: grid;
    grid-template-columns: fit-content(45%) minmax(0, 1fr) minmax(2.9em, auto);
    align-items: center;
    gap: 4px 8px;
  }
  .probabilities li {
    display: contents;
  }
  .probabilities .labelled {
    min-width: 0;
  }
  .bar {
    width: 100%;
    height: 8px;
    border-radius: 4px;
    background: var(--_knn-border);
  }

  .scroll {
    overflow: auto;
  }
  /* In a page with no doctype, a table would not inherit these. */
  table {
    color: inherit;
    line-height: inherit;
    width: 100%;
    border-collapse: collapse;
    font-size: max(0.93em, 12px);
  }
  th,
  td {
    padding: 3px 6px;
    text-align: start;
    border-bottom: 1px solid var(--_knn-border);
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
    background: var(--_knn-background);
    color: var(--_knn-muted);
    white-space: nowrap;
  }
  table .labelled {
    max-width: min(9.5em, 26cqi);
  }

  summary {
    cursor: pointer;
  }

  .warnings {
    display: grid;
    gap: 4px;
    padding: 8px 12px;
    list-style: none;
    background: color-mix(in srgb, #e69f00 14%, var(--_knn-background));
    border-inline-start: 3px solid #e69f00;
    border-radius: 4px;
    font-size: max(0.93em, 12px);
    overflow-wrap: anywhere;
  }
  .warnings button {
    display: block;
    margin-top: 4px;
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
    background: color-mix(in srgb, var(--_knn-accent) 9%, var(--_knn-background));
    overflow-wrap: anywhere;
  }
  .banner p {
    flex: 1 1 24em;
  }
  .error {
    background: color-mix(in srgb, var(--_knn-danger) 9%, var(--_knn-background));
  }
  .error strong {
    display: block;
    color: var(--_knn-danger);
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
    stroke: var(--_knn-edge);
    stroke-dasharray: 3 3;
  }
  .empty > div {
    justify-content: center;
    margin-top: 8px;
  }
  /* It floats, so that nothing moves under the pointer, and stays in view in a tall element. */
  .progress-anchor {
    position: sticky;
    top: var(--knn-sticky-top, 0);
    z-index: 3;
    height: 0;
  }
  .progress {
    display: flex;
    align-items: center;
    gap: 12px;
    padding: 8px 16px;
    background: var(--_knn-background);
    border-bottom: 1px solid var(--_knn-border);
    box-shadow: 0 2px 8px #0002;
  }
  .progress label {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 12px;
    min-height: max(2.3em, 32px);
  }
  progress {
    flex: 1 1 4em;
    width: 0;
    accent-color: var(--_knn-accent);
  }
`;
