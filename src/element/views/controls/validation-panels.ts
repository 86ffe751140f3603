import { html, type TemplateResult } from 'lit';
import { rowsByGroup } from '../../../features/selection/held-out.js';
import { columnNames } from '../../../features/table/example-cells.js';
import { USUAL_FOLDS, type EvaluateOptions } from '../../../features/validation/folds.js';
import { groupReader } from '../../../features/validation/groups.js';
import { usualKs } from '../../../features/validation/tuning.js';
import type { ControlStrings } from '../../../locales/en/controls.js';
import type { OptionName } from '../../../model/options.js';
import { ignoreFailure } from '../../host.js';
import type { Scene } from '../../live-query.js';
import { View, type ViewContext } from '../view.js';
import { evaluationPanel, type AnyEvaluation } from './evaluation-panel.js';
import { Mistakes } from './mistakes.js';
import { PanelTask } from './panel-task.js';
import { gridFor, tuned, tuningPanel, type Tuned, type TuningChoices } from './tuning-panel.js';

/** Ties the panels that evaluate and tune to the element. Both keep the same rows together. */
export class ValidationPanels extends View {
  readonly mistakes = new Mistakes(this);
  readonly #evaluation: PanelTask<AnyEvaluation>;
  readonly #tuning: PanelTask<Tuned>;
  #groupedBy?: string;
  #triedThreshold?: number;
  #choices: TuningChoices = { everything: true, score: 'accuracy' };

  constructor(context: ViewContext) {
    super(context);
    const { session } = this;
    this.#evaluation = new PanelTask(this, () => [session.version, this.#groups].join());
    // A tuning result stays valid when one of the options in its grid changes, so only the others are dependencies.
    this.#tuning = new PanelTask(this, () => {
      const { p, ties, maxDistance, featureWeights, task, threshold } = session.options;
      return JSON.stringify([
        session.examplesVersion,
        this.#groups,
        String(p),
        ties,
        maxDistance,
        featureWeights,
        task,
        threshold,
      ]);
    });
  }

  render(t: ControlStrings, scene: Scene): TemplateResult {
    const host = this.host;
    const evaluate = (): void => this.#start(this.#evaluation, (signal) => this.#evaluate(signal));
    return html`${evaluationPanel(t, this.#evaluation, {
      columns: scene.pictures ? [] : columnNames(this.session.model),
      groups: this.#groups,
      palette: scene,
      mistakes: this.mistakes.list(t, scene),
      onGroups: (column) => {
        this.#groupedBy = column;
        this.mistakes.forget();
        host.requestUpdate();
      },
      threshold: {
        threshold: host.options.threshold,
        tried: this.#triedThreshold,
        onTry: (value) => {
          this.#triedThreshold = value;
          host.requestUpdate();
        },
        onUse: (threshold) => {
          this.owners.setByUser('threshold', threshold ?? null);
          evaluate();
        },
      },
      onStart: evaluate,
    })}
    ${tuningPanel(t, this.#tuning, {
      options: host.options,
      choices: this.#choices,
      onChoices: (change) => {
        this.#choices = { ...this.#choices, ...change };
        host.requestUpdate();
      },
      onStart: () => this.#start(this.#tuning, (signal) => this.#tune(signal)),
      onUse: ({ classWeights, ...options }) => {
        const best = {
          ...options,
          classWeights: classWeights === null && host.options.classWeights ? {} : classWeights,
        };
        for (const [name, value] of Object.entries(best)) {
          if (value !== undefined) this.owners.setByUser(name as OptionName, value);
        }
      },
    })}`;
  }

  /** A press waits for any work that is ahead of it, such as a refit, whose end would otherwise cancel it. */
  #start<T>(task: PanelTask<T>, work: (signal: AbortSignal) => Promise<T>): void {
    ignoreFailure(this.session.peek(async () => {}).finally(() => task.start(work)));
  }

  /** The chosen column, while the model has it. */
  get #groups(): string | undefined {
    return columnNames(this.session.model).find((name) => name === this.#groupedBy);
  }

  /** Many groups share a few folds, whether or not the options are chosen in them, so that both panels give one score. */
  async #split(signal: AbortSignal): Promise<EvaluateOptions> {
    const groups = this.#groups;
    if (groups === undefined) return {};
    // If the groups cannot be read, the call that follows reports it.
    const members = await this.session
      .peek(({ model }) => rowsByGroup(model.examples, signal, groupReader(model, groups)), signal)
      .catch(() => []);
    return { groups, folds: members.length > USUAL_FOLDS.groups ? USUAL_FOLDS.groups : undefined };
  }

  async #evaluate(signal: AbortSignal): Promise<AnyEvaluation> {
    const evaluation = await this.host.evaluate({ ...(await this.#split(signal)), signal });
    this.mistakes.take(evaluation);
    this.#triedThreshold = undefined;
    return evaluation;
  }

  async #tune(signal: AbortSignal): Promise<Tuned> {
    const split = await this.#split(signal);
    const { options } = this.host;
    const grid = gridFor(this.#choices, options, this.session.model.examples);
    const k = await this.session.peek((run) => usualKs(run, split, grid.scale), signal);
    return tuned(await this.host.tune({ ...grid, ...split, k, signal }), grid);
  }
}
