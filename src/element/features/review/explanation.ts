import type { nothing, TemplateResult } from 'lit';
import type { ModelController } from '../../../state/controller.js';
import { adopt } from '../../adopt.js';
import type { KnnClassifierElement } from '../../element.js';
import type { LiveQuery, Scene } from '../../live-query.js';
import type { Strings } from '../../../locales/en/element.js';
import { withEvidence } from '../../../locales/en/evidence.js';
import type { Marker } from '../../marker.js';
import { choice, reviewLines } from './selection-view.js';
import { NeighborTable } from '../neighbors/neighbor-table.js';
import { Reviewer } from './reviewer.js';
import { styles } from './styles.js';
import type { Consent } from '../../consent.js';
import { DataNotice } from '../notices/data-notice.js';
import { footer } from './footer.js';

/** What surrounds a prediction: its neighbours, where its examples came from, what the model chose, and what is doubtful. */
export class Explanation {
  readonly neighbors: NeighborTable;
  readonly #host: KnnClassifierElement;
  readonly #controller: ModelController;
  readonly #reviewer: Reviewer;
  readonly #notice: DataNotice;

  constructor(
    host: KnnClassifierElement,
    controller: ModelController,
    query: LiveQuery,
    marker: Marker,
    consent: Consent,
  ) {
    this.neighbors = new NeighborTable(host, controller, query, marker);
    this.#host = host;
    this.#controller = controller;
    this.#reviewer = new Reviewer(host, controller, query);
    this.#notice = new DataNotice(controller, consent, () => host.requestUpdate());
    adopt(host, styles);
  }

  notice(t: Strings): TemplateResult | typeof nothing {
    return this.#notice.render(withEvidence(t), !this.#host.controls);
  }

  doubts(t: Strings): string[] {
    return reviewLines(withEvidence(t), this.#reviewer.review);
  }

  choice(t: Strings, scene: Scene): TemplateResult | typeof nothing {
    return choice(withEvidence(t), scene);
  }

  footer(t: Strings, { features, classes, range }: Scene): TemplateResult {
    const { size, report } = this.#host;
    return footer(withEvidence(t), {
      size,
      features: features.length,
      classes: range ? undefined : classes.length,
      plan: this.#controller.plan,
      report,
    });
  }
}
