import { type CSSResult, type LitElement } from 'lit';
import type { CallOptions } from '../base/call.js';
import type { TableReport } from '../features/table/fit-table.js';
import type { Evaluation } from '../features/validation/class-details.js';
import type { EvaluateOptions } from '../features/validation/folds.js';
import type { RegressionEvaluation } from '../features/validation/regression-details.js';
import type { RegressionTuning, TuneOptions, Tuning } from '../features/validation/tuning.js';
import type { Ids } from '../model/examples/examples.js';
import type { Labels } from '../model/input/read-labels.js';
import type { ExampleFilter, ExampleList } from '../model/list-examples.js';
import type { InForce } from '../model/options.js';
import type { Input } from '../model/seams.js';
import type { OptionProperties, ViewProperties } from './props.js';

/** The part of the element that its features use. They depend on this, and never on the element's class. */
export interface FeatureHost extends LitElement, ViewProperties, Pick<OptionProperties, 'k' | 'p'> {
  readonly size: number;
  readonly dimensions: number;
  readonly options: InForce;
  readonly report: TableReport | undefined;
  add(rows: Input, labels: Labels): Promise<number[]>;
  remove(...args: [] | [ids: Ids]): Promise<void>;
  undo(): Promise<boolean>;
  redo(): Promise<boolean>;
  save(): Promise<Uint8Array<ArrayBuffer>>;
  examples(filter: ExampleFilter): Promise<ExampleList>;
  evaluate(options: EvaluateOptions & CallOptions): Promise<Evaluation | RegressionEvaluation>;
  tune(options: TuneOptions & CallOptions): Promise<Tuning | RegressionTuning>;
}

/** For a call that the user started: the element has already shown and announced its failure. */
export function ignoreFailure(call: Promise<unknown>): void {
  call.catch(() => {});
}

const adopted = new WeakMap<LitElement, Set<CSSResult>>();

/**
 * Adds to an element's styles, and applies them all. A constructed sheet is allowed under any CSP,
 * but belongs to one document, and is dropped when the element moves to another.
 */
export function adopt(host: LitElement, ...added: CSSResult[]): void {
  const all = new Set([...(adopted.get(host) ?? []), ...added]);
  adopted.set(host, all);
  const view = host.ownerDocument.defaultView;
  if (!view) return;
  const sheetOf = ({ styleSheet, cssText }: CSSResult): CSSStyleSheet => {
    if (view === window) return styleSheet!;
    const sheet = new view.CSSStyleSheet();
    sheet.replaceSync(cssText);
    return sheet;
  };
  host.shadowRoot!.adoptedStyleSheets = [...all].map(sheetOf);
}
