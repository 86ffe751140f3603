import { html, nothing, type TemplateResult } from 'lit';
import { hasCode } from '../../errors/error.js';
import type { ModelController } from '../../state/controller.js';
import { readFile } from '../../state/data-source.js';
import { hasOwnExamples, hasUserEdits } from '../../state/provenance.js';
import type { ReadTableOptions } from '../../table/read.js';
import type { Consent } from '../consent.js';
import { ignoreFailure } from '../ignore-failure.js';
import type { Strings } from '../locales/en.js';
import {
  choiceFor,
  choiceInForce,
  withLabel,
  withToggled,
  type ColumnChoice,
} from './column-choice.js';
import { featureChoice, labelChoice, type ColumnsView } from './column-chooser.js';
import { readingChoices } from './files.js';

interface OpenedFile {
  file: File;
  read: ReadTableOptions;
}

/** A file that gave no model. It is shown apart from the model in force, with the ways to mend it. */
interface Refusal extends OpenedFile {
  error: Error;
  /** Set if the file is a table, but these columns of it could not be fitted. */
  choice?: ColumnChoice;
}

/** Opens files, and chooses a table's columns. It asks before it replaces the user's edits. */
export class DataBar {
  readonly #controller: ModelController;
  readonly #consent: Consent;
  readonly #redraw: () => void;
  #running?: AbortController;
  /** A choice that is being fitted. Further presses build on it. */
  #pending?: ColumnChoice;
  /** The latest that was fitted, which knows more than its result does. */
  #fitted?: ColumnChoice;
  #refusal?: Refusal;
  #featuresOpen = false;
  #search = '';

  constructor(controller: ModelController, consent: Consent, redraw: () => void) {
    this.#controller = controller;
    this.#consent = consent;
    this.#redraw = redraw;
  }

  /** Whether the columns on show are yet to be those of the model. */
  get busy(): boolean {
    return (
      !!this.#pending && this.#pending.table === this.#controller.state.provenance.fitted?.table
    );
  }

  open(file: File, read = this.#controller.attributes.read): void {
    const controller = this.#controller;
    const opened = { file, read };
    const earlier = [
      this.#refusal?.choice?.options,
      this.#choice()?.options,
      controller.attributes.fit,
    ];
    this.#refusal = undefined;
    const signal = this.#restart();
    const refuse = (error: Error): void => this.#refuse({ ...opened, error }, signal);
    controller
      .prepare({ signal }, (call) => readFile(file, read, call))
      .then(
        (data) =>
          this.#ask(false, () => {
            if (data instanceof Blob) controller.load(data, { signal }).catch(refuse);
            else this.#fit(choiceFor(data, earlier), opened);
          }),
        refuse,
      );
  }

  /** The columns of the model in force. */
  columns(t: Strings): TemplateResult | typeof nothing {
    const choice = this.#choice();
    if (!choice) return nothing;
    const view = this.#view(choice, (next) => this.#ask(true, () => this.#fit(next)));
    const toggle = (): void => {
      this.#featuresOpen = !this.#featuresOpen;
      this.#redraw();
    };
    return html`<label part="label-column" class="inline"
        >${labelChoice(t.labelColumn, view)}</label
      >
      <button class="disclosure" aria-expanded=${this.#featuresOpen} @click=${toggle}>
        ${t.features(choice.features.length, choice.table.columns.length - 1)}
      </button>
      ${this.#featuresOpen ? featureChoice(t, view) : nothing}`;
  }

  refusal(t: Strings): TemplateResult | typeof nothing {
    const refusal = this.#refusal;
    if (!refusal) return nothing;
    const { file, read, error } = refusal;
    const choice =
      this.#pending?.table === refusal.choice?.table
        ? (this.#pending ?? refusal.choice)
        : refusal.choice;
    const mendable =
      choice && !hasCode(error, 'onlyHeader', 'oneColumn', 'storageFull', 'storageRefused');
    const view = mendable && this.#view(choice, (next) => this.#fit(next, refusal));
    const close = (): void => {
      this.#restart();
      this.#refusal = undefined;
      this.#redraw();
    };
    return html`<div part="error" class="banner error">
      <p role="alert">
        <strong>${t.notOpened(file.name)}</strong> <span lang="en">${error.message}</span>
      </p>
      <button @click=${close}>${t.close}</button>
      <div class="row mends">
        ${readingChoices(t, error, read, (next) => this.open(file, next))}
        ${view ? html`<label class="inline">${labelChoice(t.label, view)}</label>${featureChoice(t, view)}` : nothing}
      </div>
    </div>`;
  }

  #choice(): ColumnChoice | undefined {
    const { fitted } = this.#controller.state.provenance;
    if (this.busy) return this.#pending;
    if (!fitted) return undefined;
    const choice = choiceInForce(fitted);
    const same = this.#fitted?.table === choice.table && this.#fitted.label === choice.label;
    return { ...choice, displaced: same ? this.#fitted!.displaced : undefined };
  }

  #view(choice: ColumnChoice, choose: (next: ColumnChoice) => void): ColumnsView {
    // Presses may come faster than the view is drawn, so each looks up the latest choice.
    const latest = (): ColumnChoice =>
      this.#pending?.table === choice.table ? this.#pending : choice;
    return {
      columns: choice.table.columns,
      label: choice.label,
      features: choice.features,
      search: this.#search,
      onSearch: (text) => {
        this.#search = text;
        this.#redraw();
      },
      onLabel: (name) => choose(withLabel(latest(), name)),
      onToggle: (name) => choose(withToggled(latest(), name)),
    };
  }

  /** Without `opened`, the table is the one in force, and a failure shows as any other does. */
  #fit(choice: ColumnChoice, opened?: OpenedFile): void {
    const signal = this.#restart();
    this.#pending = choice;
    this.#redraw();
    const succeed = (): void => {
      this.#fitted = choice;
      if (opened) this.#refusal = undefined;
    };
    const fail = (error: Error): void =>
      opened && this.#refuse({ ...opened, error, choice }, signal);
    const end = (): void => {
      if (this.#pending === choice) this.#pending = undefined;
      this.#redraw();
    };
    ignoreFailure(
      this.#controller
        .chooseColumns(choice.table, choice.options, { signal })
        .then(succeed, fail)
        .then(end),
    );
  }

  #refuse(refusal: Refusal, signal: AbortSignal): void {
    if (signal.aborted || refusal.error.name === 'AbortError') return;
    this.#refusal = refusal;
    this.#controller.dismiss(refusal.error);
  }

  #restart(): AbortSignal {
    this.#running?.abort();
    this.#pending = undefined;
    return (this.#running = new AbortController()).signal;
  }

  /** Undo ends with the page, so stored examples deserve a question too, unless their table stays. */
  #ask(sameTable: boolean, action: () => void): void {
    const { state } = this.#controller;
    const stored = !!state.provenance.storage && hasOwnExamples(state);
    // An addition that was taken back counts too, as it could no longer be redone.
    const edited =
      hasUserEdits(state) || state.model.examples.nextId > state.provenance.base.nextId;
    this.#consent.ask('replace', !this.busy && (edited || (stored && !sameTable)), action);
  }
}
