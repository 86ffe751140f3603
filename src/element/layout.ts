import { html, nothing, type TemplateResult } from 'lit';
import type { Context } from './context.js';
import type { Scene } from './live-query.js';
import type { Controls } from './panels/controls.js';
import type { Plot } from './plot/plot.js';
import { inputs } from './views/inputs.js';
import { announcement, neighbors, prediction } from './views/result.js';
import { emptyState, errorMessage, footer, progress } from './views/status.js';

/** Lays out the views. The plot and the controls load when they are first needed. */
export class Layout {
  readonly #context: Context;
  #plot?: Plot;
  #controls?: Controls;
  readonly #requested = new Set<string>();
  #expanded = false;

  constructor(context: Context) {
    this.#context = context;
  }

  render(): TemplateResult {
    const context = this.#context;
    const { host, controller, query, t } = context;
    if (host.controls) {
      this.#need(
        'controls',
        async () => (this.#controls = new (await import('./panels/controls.js')).Controls(context)),
      );
    }
    const controls = host.controls ? this.#controls : undefined;
    const scene = query.scene?.features.length ? query.scene : undefined;
    const error = controller.error ?? query.error;
    return html`<div part="frame" class="frame" lang=${t.language}>
      ${progress(context)} ${controls?.header()} ${error ? errorMessage(context, error) : nothing}
      ${
        controller.source.overridden
          ? html`<div part="notice" class="banner">
              <p>${t.stored}</p>
              ${controls?.data.discardButton()}
            </div>`
          : nothing
      }
      ${scene ? this.#body(scene, controls) : error && !controls ? nothing : emptyState(context, controls?.data.openButton(true))}
      <p class="announcement" role="status">${announcement(context)}</p>
    </div>`;
  }

  #body(scene: Scene, controls?: Controls): TemplateResult {
    const context = this.#context;
    const { query, host } = context;
    const plottable = scene.features.some(({ kind }) => kind === 'number');
    if (plottable) {
      this.#need(
        'plot',
        async () => (this.#plot = new (await import('./plot/plot.js')).Plot(context)),
      );
    }
    const toggle = (): void => {
      this.#expanded = !this.#expanded;
      host.requestUpdate();
    };
    return html`<div class="body ${plottable ? 'with-plot' : ''}">
        <div class="side">
          ${inputs(context, scene.features, this.#expanded, toggle)}
          ${prediction(context, scene.classes)}
          ${query.answer ? neighbors(context, query.answer.result, scene.classes) : nothing}
        </div>
        ${plottable ? html`<div class="main">${this.#plot?.render(scene, controls?.editTools)}</div>` : nothing}
      </div>
      ${controls?.panels()} ${footer(context, scene)}`;
  }

  #need(part: string, load: () => Promise<unknown>): void {
    if (this.#requested.has(part)) return;
    this.#requested.add(part);
    const { host, controller } = this.#context;
    load().then(
      () => host.requestUpdate(),
      (error: Error) => controller.report(error),
    );
  }
}
