import { css } from 'lit';

export const styles = css`
  .choice {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 20em), 1fr));
    gap: 14px 28px;
    padding: 14px 16px;
    border-top: 1px solid var(--_knn-border);
    font-size: max(0.93em, 12px);
  }
  .choice .hint {
    margin-top: 4px;
  }

  @container (min-width: 47em) {
    .choice {
      padding-inline: 20px;
    }
  }
  .footer {
    display: flex;
    flex-wrap: wrap;
    gap: 2px 20px;
    padding: 8px 16px;
    border-top: 1px solid var(--_knn-border);
    color: var(--_knn-muted);
    font-size: max(0.86em, 12px);
    line-height: 2;
  }
  .footer details[open] {
    flex-basis: 100%;
  }
  .footer :is(p, ul) {
    padding-inline-start: 16px;
    line-height: 1.6;
    overflow-wrap: anywhere;
  }
`;
