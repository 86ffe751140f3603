import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { FitTableOptions, ReadTableOptions, Table } from '../../core.js';
import { readFile, type Data } from '../../state/download.js';
import { defaultLabelColumn } from '../../table/infer/labels.js';
import { ignoreFailure, type Context } from '../context.js';
import { download, fileButton, readingChoices } from './files.js';

/** Opens and saves files, and chooses a table's columns. It asks before it replaces the user's work. */
export class DataBar {
  readonly #context: Context;
  #awaitingConsent?: () => Promise<unknown>;
  #opening?: AbortController;
  /** A table that could not be fitted. Its columns are offered, as another choice may mend that. */
  #refused?: { table: Table; choice: FitTableOptions; examplesVersion: number };
  /** The latest file. If it was refused, another way to read it may mend that. */
  #opened?: { file: File; read: ReadTableOptions; examplesVersion: number };
  #featuresOpen = false;

  constructor(context: Context) {
    this.#context = context;
  }

  open(file: File, read = this.#context.controller.attributes().read): void {
    const { controller, host } = this.#context;
    this.#opening?.abort();
    this.#refused = undefined;
    const { signal } = (this.#opening = new AbortController());
    this.#opened = { file, read, examplesVersion: controller.examplesVersion };
    const reading = controller.call('load', 'prepares', { signal }, (call) =>
      readFile(file, read, call),
    );
    const use = (source: Data): Promise<void> =>
      source instanceof Blob
        ? host.load(source, { signal })
        : this.#fit(source, this.#choiceFor(source));
    ignoreFailure(reading.then((source) => this.#withConsent(() => use(source))));
  }

  openButton(primary: boolean): TemplateResult {
    return fileButton(this.#context.t.openFile, 'training', primary, (file) => this.open(file));
  }

  discardButton(): TemplateResult {
    const { host, controller, t } = this.#context;
    return html`<button
      @click=${() => this.#withConsent(() => host.clear().then(() => controller.reload()))}
    >
      ${t.discardStored}
    </button>`;
  }

  question(): TemplateResult | typeof nothing {
    const { t, host } = this.#context;
    const action = this.#awaitingConsent;
    if (!action) return nothing;
    const answer = (yes: boolean) => (): void => {
      this.#awaitingConsent = undefined;
      if (yes) ignoreFailure(action());
      host.requestUpdate();
    };
    return html`<div part="notice" class="banner">
      <p role="alert">${t.confirmReplace}</p>
      <button @click=${answer(true)}>${t.replace}</button
      ><button class="primary" @click=${answer(false)}>${t.keep}</button>
    </div>`;
  }

  render(): TemplateResult | typeof nothing {
    const { t, host, controller } = this.#context;
    const { table, report } = controller.source;
    const refused =
      this.#refused?.examplesVersion === controller.examplesVersion ? this.#refused : undefined;
    const unread =
      controller.error && this.#opened?.examplesVersion === controller.examplesVersion
        ? this.#opened
        : undefined;
    if (host.size === 0 && !refused && !unread) return nothing;
    const save = async (): Promise<void> => download(new Blob([await host.save()]), 'model.knn');
    return html`<div class="row">
      ${host.size > 0 ? html`${this.openButton(false)}<button @click=${() => ignoreFailure(save())}>${t.saveModel}</button>` : nothing}
      ${unread ? readingChoices(t, unread.read, (read) => this.open(unread.file, read)) : nothing}
      ${refused ? this.#columns(refused.table, refused.choice) : table && report ? this.#columns(table, report) : nothing}
    </div>`;
  }

  /** The label column stays if the new table has one of that name. */
  #choiceFor({ columns }: Table): FitTableOptions {
    const { host } = this.#context;
    return {
      label: [host.report?.label, host.labelColumn].find(
        (name): name is string => !!name && columns.includes(name),
      ),
    };
  }

  #columns(table: Table, choice: FitTableOptions): TemplateResult {
    const { t, host, controller } = this.#context;
    const label = choice.label ?? table.columns[defaultLabelColumn(table)];
    const others = table.columns.filter((name) => name !== label);
    const used = new Set(choice.features ?? others);
    const refit = (next: FitTableOptions): void =>
      this.#withConsent(
        () => this.#fit(table, next),
        table === controller.source.table && !controller.source.edited,
      );
    const toggle = (name: string): void =>
      refit({ label, features: others.filter((other) => used.has(other) !== (other === name)) });
    const onToggle = (): void => {
      this.#featuresOpen = !this.#featuresOpen;
      host.requestUpdate();
    };
    return html`<label part="label-column" class="inline"
        >${t.labelColumn}
        <select
          name="label"
          @change=${(event: Event) => refit({ label: table.columns[(event.target as HTMLSelectElement).selectedIndex] })}
        >
          ${table.columns.map((name) => html`<option .selected=${live(name === label)}>${name}</option>`)}
        </select>
      </label>
      <button class="disclosure" aria-expanded=${this.#featuresOpen} @click=${onToggle}>
        ${t.features(used.size, others.length)}
      </button>
      ${
        this.#featuresOpen
          ? html`<div
              class="checks"
              role="group"
              aria-label=${t.features(used.size, others.length)}
            >
              ${others.map((name) => html`<label><input type="checkbox" .checked=${live(used.has(name))} ?disabled=${used.size === 1 && used.has(name)} @change=${() => toggle(name)} />${name}</label>`)}
            </div>`
          : nothing
      }`;
  }

  async #fit(table: Table, choice: FitTableOptions): Promise<void> {
    const { host, controller } = this.#context;
    try {
      await host.fitTable(table, choice);
    } catch {
      this.#refused =
        table.size > 0 && table.columns.length > 1
          ? { table, choice, examplesVersion: controller.examplesVersion }
          : undefined;
      host.requestUpdate();
    }
  }

  #withConsent(action: () => Promise<unknown>, losesNothing = false): void {
    const { controller, host } = this.#context;
    this.#awaitingConsent = controller.source.hasUserEdits && !losesNothing ? action : undefined;
    if (this.#awaitingConsent) host.requestUpdate();
    else ignoreFailure(action());
  }
}
