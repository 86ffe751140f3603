import { css } from 'lit';

export const styles = css`
  .toolbar {
    display: grid;
    gap: 12px;
    grid-template-columns: minmax(0, 1fr);
    padding: 14px 16px;
    background: var(--_knn-surface);
    border-bottom: 1px solid var(--_knn-border);
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
  }
  .inline {
    display: flex;
    align-items: center;
    gap: 8px;
    max-width: 100%;
    color: var(--_knn-muted);
    white-space: nowrap;
  }
  .inline select {
    max-width: 14em;
    color: var(--_knn-text);
  }
  .disclosure::after {
    content: '';
    display: inline-block;
    width: 6px;
    height: 6px;
    margin: 0 0 3px 8px;
    border: solid;
    border-width: 0 1.5px 1.5px 0;
    rotate: 45deg;
  }
  .disclosure[aria-expanded='true']::after {
    rotate: 225deg;
    margin-bottom: 0;
  }
  .columns {
    display: grid;
    flex-basis: 100%;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
  }
  .reading {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 8px 10px;
  }
  .reading .field {
    flex: 1 1 min(47%, 9.8em);
    max-width: min(14em, 50% - 5px);
  }
  .reading .words {
    flex-basis: 200px;
    max-width: 26em;
  }
  .reading > p {
    flex-basis: 100%;
    margin-bottom: -4px;
    overflow-wrap: anywhere;
  }
  .missing-words {
    grid-column: 1 / -1;
    gap: 4px 6px;
    padding-bottom: 2px;
  }
  .missing-words button {
    height: auto;
    min-height: max(1.85em, 26px);
    padding-block: 0;
    overflow-wrap: anywhere;
  }
  .file-name {
    display: block;
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  [part='batch'] .reading:not(:nth-last-child(2)) {
    padding-bottom: 14px;
    border-bottom: 1px solid var(--_knn-border);
  }
  [part='batch'] {
    position: relative;
  }
  .checks {
    max-height: 300px;
    overflow-y: auto;
    background: var(--_knn-background);
    border: 1px solid var(--_knn-border);
    border-radius: 6px;
    font-size: max(0.93em, 12px);
  }
  .checks li {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    align-items: center;
    gap: 2px 12px;
    min-height: 41px;
    padding: 4px 8px;
  }
  .checks li + li {
    border-top: 1px solid var(--_knn-border);
  }
  .checks .check {
    font-weight: 600;
  }
  .checks .unused .check {
    font-weight: 400;
  }
  .values {
    overflow: hidden;
    color: var(--_knn-muted);
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .checks strong,
  .error .checks strong {
    display: inline;
    color: inherit;
    font-weight: 600;
  }
  .check {
    display: flex;
    align-items: center;
    gap: 6px;
    min-height: max(1.85em, 26px);
    font-size: max(0.93em, 12px);
    overflow-wrap: anywhere;
  }
  [type='checkbox'] {
    flex: none;
    margin: 3px;
  }
  .mends {
    flex-basis: 100%;
    min-width: 0;
  }

  .panel .banner {
    border-radius: 6px;
  }
  .panels[aria-busy='true'] {
    opacity: 0.55;
    transition: opacity 0.2s 0.15s;
  }
  .options {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(47%, 8.4em), 1fr));
    gap: 8px 10px;
  }
  .option-bar {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 8px 16px;
  }
  .option-bar > .options {
    display: flex;
    flex-wrap: wrap;
  }
  .option-bar > .options > * {
    width: 9.6em;
  }
  .option-bar summary {
    padding-block: 6px;
    color: var(--_knn-muted);
  }
  .option-bar details[open] {
    flex-basis: 100%;
  }
  .correction {
    display: flex;
    gap: 4px;
  }
  .correction input {
    width: 9em;
  }
  .threshold,
  .threshold label {
    display: grid;
    gap: 6px;
  }
  .with-auto {
    display: flex;
    gap: 4px;
  }
  .with-auto > input {
    flex: 1;
    width: 0;
  }
  .with-auto .check {
    gap: 0;
  }
  .drop {
    position: absolute;
    inset: 8px;
    z-index: 4;
    display: grid;
    place-items: center;
    background: color-mix(in srgb, var(--_knn-background) 90%, transparent);
    border: 2px dashed var(--_knn-accent);
    border-radius: 8px;
    color: var(--_knn-accent);
    font-size: 1.3em;
    font-weight: 600;
    pointer-events: none;
  }

  /* Only on a phone is the toolbar's Undo far from the map. */
  @container (min-width: 47em) {
    .take-back {
      display: none;
    }
  }
  .edit-tools {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 8px;
    margin-bottom: 4px;
    font-size: max(0.93em, 12px);
  }
  .new-label {
    flex: 1 1 80px;
    max-width: 11em;
  }
  ::placeholder {
    color: var(--_knn-muted);
  }
  .segments {
    display: flex;
    height: max(2.3em, 32px);
    padding: 2px;
    border: 1px solid var(--_knn-edge);
    border-radius: 6px;
  }
  .segments label {
    position: relative;
    display: grid;
    place-items: center;
    padding: 0 8px;
    border-radius: 4px;
  }
  .segments input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    border-radius: 4px;
    appearance: none;
    cursor: pointer;
  }
  .segments .chosen {
    background: var(--_knn-accent);
    color: var(--_knn-background);
  }

  .panels {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }
  .panel {
    display: flex;
    flex-direction: column;
    gap: 10px;
    padding: 16px;
    border-top: 1px solid var(--_knn-border);
  }
  .panel-head {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    align-items: center;
    gap: 8px 12px;
  }
  /* An empty live region must stay in the tree to be heard later, but it should take no room. */
  .silent {
    margin-top: -10px;
  }
  .paste {
    width: 8.2em;
    max-width: 100%;
    border-style: dashed;
  }
  .title {
    font-weight: 600;
  }
  .figure {
    margin-inline-end: 4px;
    font-size: 1.7em;
    font-weight: 650;
  }
  .panel > .field {
    max-width: 16em;
  }
  .panel > .field > span {
    white-space: normal;
  }
  .figures {
    display: grid;
    grid-template-columns: auto auto;
    justify-content: start;
    gap: 2px 16px;
    margin: 4px 0 8px;
    font-size: max(0.93em, 12px);
  }
  .figures dd {
    margin: 0;
    font-weight: 600;
  }
  .mistakes .link {
    min-height: max(1.85em, 26px);
    margin: 0;
    background: none;
  }
  .mistakes .name {
    display: -webkit-box;
    max-width: none;
    overflow: hidden;
    overflow-wrap: anywhere;
    white-space: normal;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
  }
  .selection {
    margin-top: 10px;
    border-radius: 6px;
    scroll-margin: 12px;
    outline: none;
  }
  .tall {
    max-height: 340px;
  }
  .confusion :is(td, th[scope='col']) {
    text-align: center;
    font-variant-numeric: tabular-nums;
  }
  .confusion td {
    border: 2px solid var(--_knn-background);
  }
  .confusion th {
    vertical-align: bottom;
    border: 0;
  }
  .confusion [scope='col'] {
    padding-inline: 2px;
  }
  .confusion [scope='col'] .labelled {
    display: inline-grid;
    justify-items: center;
    gap: 0;
    width: max-content;
    max-width: none;
  }
  .confusion [scope='col'] .labelled > span {
    max-width: 7em;
  }
  .confusion .zero {
    color: var(--_knn-muted);
  }
  .confusion .right {
    background: color-mix(
      in srgb,
      var(--_knn-accent) calc(6% + var(--_knn-share) * 24%),
      var(--_knn-background)
    );
    font-weight: 600;
  }
  .confusion .wrong {
    background: color-mix(
      in srgb,
      var(--_knn-danger) calc(12% + var(--_knn-share) * 20%),
      var(--_knn-background)
    );
  }
  .curve {
    width: 100%;
    max-width: 480px;
    color: var(--_knn-accent);
    direction: ltr;
  }
  .curve .line {
    fill: none;
    stroke: currentColor;
    stroke-width: 1.5;
    stroke-linejoin: round;
  }
  .curve .best {
    stroke: var(--_knn-background);
    stroke-width: 1.5;
  }
  .curve .dots {
    stroke: currentColor;
    stroke-width: 3.5;
    stroke-linecap: round;
    stroke-opacity: 0.55;
  }
  .curve .present {
    stroke: var(--_knn-edge);
    stroke-dasharray: 3 3;
  }
  .preview :is(td, th) {
    max-width: 14em;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .preview .teach {
    max-width: none;
  }
  .preview .note {
    min-width: 16em;
    max-width: 24em;
    white-space: normal;
  }
  @container (min-width: 47em) {
    .checks li {
      grid-template-columns: minmax(0, 3fr) 12em minmax(0, 4fr) minmax(0, 3fr);
    }
    .toolbar,
    .panel {
      padding-inline: 20px;
    }
    [part='label-column'] {
      margin-inline-start: auto;
    }
    .panels {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }
    [part='tuning'] {
      border-inline-start: 1px solid var(--_knn-border);
    }
    .wide {
      grid-column: 1 / -1;
    }
  }
`;
