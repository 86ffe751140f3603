import { html, type TemplateResult } from 'lit';
import type { EvaluateOptions } from '../../../learn/validation/folds.js';
import { groupColumns, rowsByGroup } from '../../../learn/validation/groups.js';
import type { OptionName } from '../../../learn/options.js';
import type { ModelController } from '../../../state/controller.js';
import type { FeatureHost } from '../../host.js';
import type { LiveQuery, Scene } from '../../live-query.js';
import type { OptionOwners } from '../../option-owners.js';
import type { ControlStrings } from '../../../locales/en/controls.js';
import { evaluationPanel, type AnyEvaluation } from './evaluation-panel.js';
import { Mistakes } from './mistakes.js';
import { PanelTask } from './panel-task.js';
import { gridFor, tuned, tuningPanel, type Tuned, type TuningChoices } from './tuning-panel.js';

/** More groups than this share folds, as leaving each out in turn would take long. */
const MAX_FOLDS = 10;

/** Ties the panels that evaluate and tune to the element. Both keep the same rows together. */
export class ValidationPanels {
  readonly mistakes: Mistakes;
  readonly #host: FeatureHost;
  readonly #controller: ModelController;
  readonly #owners: OptionOwners;
  readonly #evaluation: PanelTask<AnyEvaluation>;
  readonly #tuning: PanelTask<Tuned>;
  #groupedBy?: string;
  #choices: TuningChoices = { everything: true, score: 'accuracy' };

  constructor(
    host: FeatureHost,
    controller: ModelController,
    query: LiveQuery,
    owners: OptionOwners,
  ) {
    const dismiss = (error: Error): void => controller.dismiss(error);
    this.#host = host;
    this.#owners = owners;
    this.#controller = controller;
    this.mistakes = new Mistakes(host, controller, query);
    this.#evaluation = new PanelTask(
      host,
      () => [controller.version, this.#groups].join(),
      dismiss,
    );
    // A tuning result stays valid when one of the options in its grid changes, so only the others are dependencies.
    this.#tuning = new PanelTask(
      host,
      () => {
        const { p, ties, maxDistance, featureWeights, task } = controller.options;
        return JSON.stringify([
          controller.examplesVersion,
          this.#groups,
          String(p),
          ties,
          maxDistance,
          featureWeights,
          task,
        ]);
      },
      dismiss,
    );
  }

  render(t: ControlStrings, scene: Scene): TemplateResult {
    const host = this.#host;
    return html`${evaluationPanel(t, this.#evaluation, {
      columns: groupColumns(this.#controller.model),
      groups: this.#groups,
      palette: scene,
      mistakes: this.mistakes.list(t, scene),
      onGroups: (column) => {
        this.#groupedBy = column;
        host.requestUpdate();
      },
      onStart: () => this.#evaluation.start((signal) => this.#evaluate(signal)),
    })}
    ${tuningPanel(t, this.#tuning, {
      options: host.options,
      choices: this.#choices,
      onChoices: (change) => {
        this.#choices = { ...this.#choices, ...change };
        host.requestUpdate();
      },
      onStart: () => this.#tuning.start((signal) => this.#tune(signal)),
      onUse: ({ classWeights, ...options }) => {
        const best = {
          ...options,
          classWeights: classWeights === null && host.options.classWeights ? {} : classWeights,
        };
        for (const [name, value] of Object.entries(best)) {
          if (value !== undefined) this.#owners.setByUser(name as OptionName, value);
        }
      },
    })}`;
  }

  /** The chosen column, while the model has it. */
  get #groups(): string | undefined {
    return groupColumns(this.#controller.model).find((name) => name === this.#groupedBy);
  }

  /** The cross-validation options, with a lower bound on the size of a training fold. */
  async #split(signal: AbortSignal): Promise<EvaluateOptions & { training: number }> {
    const groups = this.#groups;
    const { size } = this.#host;
    if (groups === undefined) return { training: size - 1 };
    const members = await this.#controller.peek(
      ({ model }) => rowsByGroup(model, groups, signal),
      signal,
    );
    const largest = members.reduce((most, { length }) => Math.max(most, length), 0);
    if (members.length <= MAX_FOLDS) return { groups, training: size - largest };
    return { groups, folds: MAX_FOLDS, training: size - largest - Math.floor(size / MAX_FOLDS) };
  }

  async #evaluate(signal: AbortSignal): Promise<AnyEvaluation> {
    const { folds, groups } = await this.#split(signal);
    const evaluation = await this.#host.evaluate({ folds, groups, signal });
    this.mistakes.take(evaluation);
    return evaluation;
  }

  async #tune(signal: AbortSignal): Promise<Tuned> {
    const { training, ...split } = await this.#split(signal);
    const categories = !!this.#controller.model.encoder?.features.some(
      ({ type }) => type === 'category',
    );
    const grid = gridFor(this.#choices, this.#host.options, { training, categories });
    return tuned(await this.#host.tune({ ...grid, ...split, signal }), grid);
  }
}
