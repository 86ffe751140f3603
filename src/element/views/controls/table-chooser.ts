import { hasCode } from '../../../base/error.js';
import { adapted, isVersionOf, type Choice } from '../../../features/storage/choice.js';
import { hasOwnExamples, hasUserEdits } from '../../../features/storage/provenance.js';
import { attemptBehind, fitTable, type FittedTable } from '../../../features/table/fit.js';
import { readTable, type ReadTableOptions } from '../../../features/table/read.js';
import type { Table } from '../../../features/table/table.js';
import type { UserSetting } from '../../option-owners.js';
import { readFile } from '../../state/data-source.js';
import { View } from '../view.js';
import { mendsReading } from './reading-view.js';

/** A table, or a file that may be one, with how to read and fit it. */
export interface Draft extends Choice {
  /** The page's own data, a file, or nothing for a table that a script gave and that cannot be read anew. */
  source?: 'page' | Blob;
  /** The result of reading `source` with these options. */
  table?: Table;
}

interface Refusal {
  draft: Draft;
  error: Error;
}

/** Opens files and tries the user's choices for a table. It asks before it replaces their edits. */
export class TableChooser extends View {
  #running?: AbortController;
  /** What is being fitted, and whether it stems from the table in force or from a refusal. */
  #pending?: { draft: Draft; inForce: boolean };
  #refusal?: Refusal;
  /** What the user had set for the table in force when the latest file was opened. */
  #inherited: UserSetting[] = [];

  /** Whether the table in force is being fitted again with new choices. */
  get busy(): boolean {
    return !!this.#pending?.inForce;
  }

  /** The choices of the model in force, or those that are about to be. */
  get current(): Draft | undefined {
    if (this.#pending?.inForce) return this.#pending.draft;
    const { origin, fitted } = this.session.state.provenance;
    return (
      fitted &&
      draftOf(
        { ...fitted, options: { ...fitted.options, label: fitted.report.label } },
        origin === 'page',
      )
    );
  }

  /** The table that failed to fit: the user's, or else that of `src` or of a script's `fitTable`. */
  get refusal(): Refusal | undefined {
    const refusal = this.#refusal ?? this.#foreignRefusal();
    return refusal && this.#pending && !this.#pending.inForce
      ? { ...refusal, draft: this.#pending.draft }
      : refusal;
  }

  /** A failed load stays until it is mended. */
  get dismissible(): boolean {
    return !!this.#refusal || !this.session.blockingError;
  }

  /** How the page says to read a file that the user opens. Beside `src`, its attributes are about that file alone. */
  get pageReading(): ReadTableOptions {
    const { src, read } = this.session.attributes;
    return src ? {} : read;
  }

  open(file: File, given?: ReadTableOptions): void {
    const session = this.session;
    const { fitted, origin } = session.state.provenance;
    // Unlike `current`, this has no label where that was only guessed.
    const inForce = this.busy ? this.current : fitted && draftOf(fitted, origin === 'page');
    const earlier = [this.refusal?.draft, inForce];
    const again = earlier.find(
      (draft) => draft?.source instanceof File && draft.source.name === file.name,
    );
    const read = given ?? again?.read ?? this.pageReading;
    this.#refusal = undefined;
    this.#inherited = this.owners.tableSpecific;
    const signal = this.#restart();
    const refuse = (error: Error): void =>
      this.#refuse({ source: file, read, fit: {} }, error, signal);
    const use = (data: Table | Blob): void => {
      if (data instanceof Blob) {
        return void this.#withoutInherited(() => session.load(data, { signal }), signal).catch(
          refuse,
        );
      }
      const { features, ...fit } = session.attributes.fit;
      const has = (name?: string): boolean => name !== undefined && data.indexOf(name) >= 0;
      // Choices carry over only to a version of their table, as when a file has been mended.
      const same = earlier.find((draft) => draft?.table && isVersionOf(data, draft.table));
      const label = [same?.fit.label, fit.label].find(has);
      const chosen = same?.fit ?? { ...fit, features: features?.every(has) ? features : undefined };
      this.#try({ source: file, read, table: data, fit: { ...chosen, label } }, false);
    };
    session
      .prepare({ signal }, (call) => readFile(file, read, call))
      .then((data) => this.#ask(false, () => use(data)), refuse);
  }

  /** Changes the choices of the model in force. `onFitted` is called once they hold. */
  change(draft: Draft, onFitted?: () => void): void {
    if (this.#keepsEdits(draft)) this.#try(draft, true, onFitted);
    else this.#ask(true, () => this.#try(draft, true, onFitted));
  }

  /** Tries what was refused in another way. */
  mend(draft: Draft): void {
    if (draft.source instanceof File && !this.refusal?.draft.table) {
      this.open(draft.source, draft.read);
    } else this.#try(draft, false);
  }

  /** Tries a refused table again as it was, after a change of the options. */
  retry(): void {
    const draft = this.#refusal?.draft;
    if (draft?.table) this.#ask(false, () => this.#try(draft, false));
    else if (draft?.source instanceof File) this.open(draft.source, draft.read);
  }

  /** Whether the refusal on show already reports this error, or the failure of an attempt to fix it. */
  covers(error: Error): boolean {
    const { refusal } = this;
    return (
      refusal?.error === error ||
      (refusal?.draft.source === 'page' &&
        error === this.session.blockingError &&
        !hasCode(error, 'invalidOption'))
    );
  }

  dismiss(): void {
    this.session.dismiss(this.refusal?.error);
    this.#restart();
    this.#refusal = undefined;
  }

  #foreignRefusal(): Refusal | undefined {
    const { error, blockingError, attributes } = this.session;
    const attempt =
      error && !hasCode(error, 'invalidOption', 'unknownOption', 'invalidOptions', 'codeNotLoaded')
        ? attemptBehind(error)
        : undefined;
    if (error && attempt) {
      return {
        error,
        draft: draftOf(
          { ...attempt, options: adapted(attempt.table, attempt.options) },
          error === blockingError,
        ),
      };
    }
    return error && error === blockingError && mendsReading(error)
      ? { error, draft: { source: 'page', read: attributes.read, fit: attributes.fit } }
      : undefined;
  }

  /** Whether it is the table in force, with the same reading and label, so that every edit still means the same. */
  #keepsEdits({ table, read, fit }: Draft): boolean {
    const { fitted, update } = this.session.state.provenance;
    if (!fitted || update || table?.origin !== fitted.table.origin) return false;
    return sameReading(table.origin.options, read) && fit.label === fitted.report.label;
  }

  #try(draft: Draft, inForce: boolean, onFitted?: () => void): void {
    const { source, read, fit, table } = draft;
    const session = this.session;
    const signal = this.#restart();
    const pending = (this.#pending = { draft, inForce });
    this.redraw();
    const keepsEdits = this.#keepsEdits(draft);
    const fitFile = (): Promise<unknown> =>
      session.fitWith({ signal }, async (task, call) => {
        const used =
          table && (sameReading(table.origin.options, read) || !source)
            ? table
            : await readTable(source!, read, { signal: call.signal });
        return {
          ...(await fitTable(used, adapted(used, fit), task, call, session.ownMetric)),
          keepsEdits,
        };
      });
    const { fitted } = session.state.provenance;
    const sameColumns = !!table && String(table.columns) === String(fitted?.table.columns);
    let fitting: Promise<unknown>;
    if (source === 'page') fitting = session.choosePage({ read, fit }, keepsEdits, { signal });
    else if (inForce || this.#inherited.length === 0) fitting = fitFile();
    else if (!sameColumns || table.size < session.options.k) {
      fitting = this.#withoutInherited(fitFile, signal);
    } else {
      // A corrected file keeps the user's settings, unless it is refused under them.
      fitting = fitFile().catch((error: Error) => {
        if (error.name === 'AbortError') throw error;
        return this.#withoutInherited(fitFile, signal);
      });
    }
    const end = (): void => {
      if (this.#pending === pending) this.#pending = undefined;
      this.redraw();
    };
    void fitting
      .then(
        () => {
          this.#refusal = undefined;
          onFitted?.();
        },
        (error: Error) => this.#refuse(draft, error, signal),
      )
      .then(end);
  }

  /** If the new examples do not arrive, the earlier ones stay, and get their settings back. */
  async #withoutInherited(replace: () => Promise<unknown>, signal: AbortSignal): Promise<void> {
    const restore = this.owners.release(this.#inherited);
    try {
      await replace();
    } catch (error) {
      if (!signal.aborted) restore();
      throw error;
    }
  }

  #refuse(draft: Draft, error: Error, signal: AbortSignal): void {
    if (signal.aborted || error.name === 'AbortError') return;
    const attempt = attemptBehind(error);
    this.#refusal = {
      error,
      draft: attempt ? draftOf(attempt, draft.source === 'page') : { ...draft, table: undefined },
    };
    this.session.dismiss(error);
  }

  #restart(): AbortSignal {
    this.#running?.abort();
    this.#pending = undefined;
    return (this.#running = new AbortController()).signal;
  }

  /** Asks before edits are lost. Undo does not survive a reload, so it also asks before another table replaces stored examples. */
  #ask(sameTable: boolean, action: () => void): void {
    const { state } = this.session;
    const stored = !!state.provenance.storage && hasOwnExamples(state);
    // An addition that was taken back counts too, as it could no longer be redone.
    const edited =
      hasUserEdits(state) || state.model.examples.nextId > state.provenance.base.nextId;
    this.consent.ask('replace', !this.busy && (edited || (stored && !sameTable)), action);
  }
}

function draftOf(
  { table, options }: Pick<FittedTable, 'table' | 'options'>,
  isPage: boolean,
): Draft {
  const { source, options: read = {}, selected } = table.origin;
  const file =
    selected || source === undefined
      ? undefined
      : typeof source === 'string'
        ? new Blob([source])
        : source;
  return { source: isPage ? 'page' : file, read, fit: options, table };
}

function sameReading(a: ReadTableOptions = {}, b: ReadTableOptions): boolean {
  return Object.keys({ ...a, ...b }).every(
    (name) => a[name as keyof typeof a] === b[name as keyof typeof b],
  );
}
