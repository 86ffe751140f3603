import { METRICS, type Metric } from '../search/metrics/metrics.js';
import type { OptionName } from '../model/options.js';

export interface UserSetting {
  name: OptionName;
  value: unknown;
}

/** Whether a setting suits only some tables, and so may keep another from opening. */
function isTableSpecific({ name, value }: UserSetting): boolean {
  return name === 'metric'
    ? !!METRICS[value as Metric]?.domain
    : ['k', 'task', 'classWeights', 'threshold'].includes(name);
}

/**
 * Tells the options that the page set from those that the user set in the controls. A user's setting
 * that suits only its table gives way, for another table, to the page's own value.
 */
export class OptionOwners {
  readonly #target: { setOption(name: OptionName, value: unknown): void };
  readonly #page = new Map<OptionName, unknown>();
  readonly #user = new Map<OptionName, UserSetting>();

  constructor(target: { setOption(name: OptionName, value: unknown): void }) {
    this.#target = target;
  }

  /** The user's settings in force that suit only some tables. */
  get tableSpecific(): UserSetting[] {
    return [...this.#user.values()].filter(isTableSpecific);
  }

  setByPage(name: OptionName, value: unknown): void {
    this.#page.set(name, value);
    this.#user.delete(name);
    this.#target.setOption(name, value);
  }

  setByUser(name: OptionName, value: unknown): void {
    this.#user.set(name, { name, value });
    this.#target.setOption(name, value);
  }

  /** Returns to the page's values for those of `settings` that are still in force. Gives a function that undoes it. */
  release(settings = this.tableSpecific): () => void {
    const released = settings.filter((setting) => this.#user.get(setting.name) === setting);
    const pageValues = new Map(this.#page);
    for (const { name } of released) this.setByPage(name, pageValues.get(name));
    return () => {
      for (const setting of released) {
        const { name, value } = setting;
        if (this.#user.has(name) || this.#page.get(name) !== pageValues.get(name)) continue;
        this.#user.set(name, setting);
        this.#target.setOption(name, value);
      }
    };
  }
}
