/** What explains an answer: the map, the neighbours and the review of the model. It loads after the first answer. */
import type { Warning } from '../../base/error.js';
import type { Strings } from '../../locales/en/element.js';
import { withExplanation } from '../../locales/en/explanation.js';
import { adopt } from '../host.js';
import type { Scene } from '../live-query.js';
import { Marker } from '../marker.js';
import { Plot, type PlotView } from './map/plot.js';
import { styles as mapStyles } from './map/styles.js';
import { NeighborTable } from './neighbors/neighbor-table.js';
import { styles as neighborStyles } from './neighbors/styles.js';
import { footer } from './result/footer.js';
import { trustLine } from './result/trust.js';
import { Reviewer } from './review/reviewer.js';
import { choice, reviewLines } from './review/selection-view.js';
import { styles as reviewStyles } from './review/styles.js';
import { View, type ViewContext } from './view.js';

/** Its parts, for the layout to place. */
export interface ExplanationParts {
  plot: unknown;
  neighbors: unknown;
  choice: unknown;
  footer: unknown;
  /** How far to trust the answer, and what the review finds doubtful. */
  trust: string;
  doubts: string[];
  warnings: Warning[];
}

export class Explanation extends View {
  readonly #neighbors: NeighborTable;
  readonly #reviewer: Reviewer;
  readonly #plot: Plot;

  constructor(context: ViewContext) {
    super(context);
    const marker = new Marker(this.redraw);
    this.#neighbors = new NeighborTable(this, marker);
    this.#reviewer = new Reviewer(this);
    this.#plot = new Plot(this, marker);
    adopt(this.host, neighborStyles, reviewStyles, mapStyles);
  }

  /** With no `plot`, there is no feature to draw a map of. */
  render(
    strings: Strings,
    scene: Scene,
    plot?: Pick<PlotView, 'tools' | 'decorate'>,
  ): ExplanationParts {
    const t = withExplanation(strings);
    const [{ size, report }, { answer }, { review }] = [this.host, this.query, this.#reviewer];
    const classes = scene.range ? undefined : scene.classes.length;
    const { plan } = this.session;
    return {
      plot: plot && this.#plot.render(t, { ...plot, scene, voters: this.#neighbors.voters }),
      neighbors: this.#neighbors.render(t),
      choice: choice(t, scene, review),
      footer: footer(t, { size, features: scene.features.length, classes, plan, report }),
      trust: answer ? trustLine(t, answer, scene, review) : '',
      doubts: reviewLines(t, review),
      warnings: review.leftOut ? [review.leftOut] : [],
    };
  }
}
