import { initialState } from '@lit/task';
import { html, nothing, type ReactiveController, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { ExplanationStrings } from '../../../locales/en/explanation.js';
import type { Neighbor } from '../../../model/answers.js';
import type { Marker } from '../../marker.js';
import { featureText, identify, type RowValues } from '../example.js';
import { withSymbol } from '../symbols.js';
import { View, type ViewContext } from '../view.js';
import {
  breakDownDistances,
  SHOWN_NEIGHBORS,
  type DistanceBreakdown,
  type NeighborContribution,
} from './contributions.js';

/** The neighbours of the answer on show, each with its own row beneath the query's. */
export class NeighborTable extends View implements ReactiveController {
  readonly #marker: Marker;
  /** Its value stays until the next is ready, so nothing flickers. */
  readonly #task = this.task({
    args: () => {
      const { answer, scene, incomplete, error, paused } = this.query;
      const current = this.currentScene && !scene!.pictures && answer?.version === scene!.version;
      const unanswerable = !scene || incomplete || !!error || paused || this.host.size === 0;
      return [current ? answer : undefined, unanswerable] as const;
    },
    task: async ([answer, unanswerable], { signal }) => {
      if (unanswerable) return undefined;
      if (!answer) return initialState;
      const scene = this.query.scene!;
      return this.peekAt(scene, signal, (run) => breakDownDistances(run, answer, scene));
    },
  });
  #scrolledTo?: number;

  constructor(context: ViewContext, marker: Marker) {
    super(context);
    this.#marker = marker;
    this.host.addController(this);
  }

  /** Those that vote on the answer on show, tied ones included. */
  get voters(): Neighbor[] | undefined {
    const breakdown = this.#breakdown;
    return breakdown && breakdown.answer === this.query.answer
      ? breakdown.contributions.map(({ neighbor }) => neighbor)
      : undefined;
  }

  /** Nothing once the examples have been replaced. */
  get #breakdown(): DistanceBreakdown | undefined {
    const { value } = this.#task;
    return value?.scene.base === this.session.state.provenance.base ? value : undefined;
  }

  /** Brings the marked row into view. It scrolls only the table, as the pointer is on the map. */
  hostUpdated(): void {
    if (this.#marker.id === this.#scrolledTo) return;
    this.#scrolledTo = this.#marker.id;
    const row = this.host.renderRoot.querySelector<HTMLElement>('.neighbors .marked');
    const box = row?.closest('.neighbors');
    if (!row || !box) return;
    const top = row.offsetTop - box.querySelector('thead')!.offsetHeight;
    box.scrollTop = Math.min(
      top,
      Math.max(box.scrollTop, row.offsetTop + row.offsetHeight - box.clientHeight),
    );
  }

  render(t: ExplanationStrings): TemplateResult | typeof nothing {
    const breakdown = this.#breakdown;
    if (!breakdown?.contributions.length) return nothing;
    const { answer, scene, contributions, markers } = breakdown;
    const { features, opaque } = scene;
    const columns = opaque ? [] : breakdown.columns;
    // With one text and nothing else, or with an embedding's numbers, there are no shares to tell.
    const lone = opaque || (!!markers && features.length === 1);
    const { neighbors, tied } = answer.result;
    const title = t.neighbors(neighbors.length);
    const weighted = contributions.some(({ neighbor }) => neighbor.weight !== 1);
    const hidden = neighbors.length + tied - SHOWN_NEIGHBORS;
    const align = (f: number): string =>
      'text' in features[f] ? 'words' : features[f].kind === 'number' ? 'number' : '';
    const cell = (f: number, values: RowValues): unknown => {
      const [feature, text] = [features[f], featureText(t, features[f], values)];
      return feature.kind === 'freeText'
        ? html`<span dir="auto">${markers![feature.text](text)}</span>`
        : text;
    };
    const distance = (value: number): string =>
      scene.options.metric === 'haversine' ? t.kilometres(t.short(value)) : t.short(value);
    const notes = [
      hidden > 0 && t.notListed(hidden),
      tied > 0 && t.tied(tied),
      scene.options.weights === 'auto' && !neighbors.at(-1)!.weight && t.copiesVote,
      markers && t.sharedWords,
      !lone && t.shading,
      !opaque &&
        columns.length < features.length &&
        t.someFeatures(columns.length, features.length),
    ];
    const line = (contribution: NeighborContribution, i: number): TemplateResult => {
      const { neighbor, values, shares, topFeatures } = contribution;
      const mark = (): void => this.#mark(neighbor.id);
      return html`<tr
        class=${neighbor.id === this.#marker.id ? 'marked' : ''}
        tabindex=${i === 0 ? 0 : -1}
        @pointerenter=${mark}
        @focusin=${mark}
      >
        <th scope="row">${this.#name(t, neighbor)}</th>
        <td>${withSymbol(neighbor.label, scene)}</td>
        <td class="number">
          ${contribution.tied ? html`<span class="tag">${t.tiedMark}</span> ` : nothing}${distance(neighbor.distance)}
        </td>
        ${weighted ? html`<td class="number">${t.short(neighbor.weight)}</td>` : nothing}
        ${columns.map((f) => html`<td class="value ${align(f)}" .style=${`--_knn-share:${lone ? 0 : Math.round(42 * shares[f])}%`}>${cell(f, values)}</td>`)}
        <td class="hint" ?hidden=${lone}>
          ${topFeatures.map((f) => `${features[f].name} ${t.percent(shares[f])}`).join(', ') || t.sameValues}
        </td>
      </tr>`;
    };
    return html`<div part="neighbors" class="neighbor-section">
      <p class="heading">${title}</p>
      <div
        class="scroll neighbors ${markers ? 'with-text' : ''} ${lone ? 'lone' : ''} ${opaque ? 'opaque' : ''}"
      >
        <table aria-label=${title}>
          <thead>
            <tr>
              <th>${t.example}</th>
              <th>${scene.label ?? t.label}</th>
              <th class="number">${t.distance}</th>
              ${weighted ? html`<th class="number">${t.weight}</th>` : nothing}
              ${columns.map((f) => html`<th class="value ${align(f)}" title=${features[f].name}>${features[f].name}</th>`)}
              <th ?hidden=${lone}>${t.mostlyFrom}</th>
            </tr>
            <tr class="own" ?hidden=${lone}>
              <th scope="row">${t.query}</th>
              <td colspan=${weighted ? 3 : 2}></td>
              ${columns.map((f) => html`<td class="value ${align(f)}">${featureText(t, features[f], answer.row)}</td>`)}
              <td ?hidden=${lone}></td>
            </tr>
          </thead>
          <tbody
            @pointerleave=${() => this.#mark()}
            @focusout=${() => this.#mark()}
            @keydown=${stepThroughRows}
          >
            ${contributions.map(line)}
          </tbody>
        </table>
      </div>
      <p class="hint">${notes.filter(Boolean).join(' ')}</p>
    </div>`;
  }

  #mark(id?: number): void {
    this.#marker.set((this.#scrolledTo = id));
  }

  /** The page's function runs once for each neighbour of each answer. */
  #name(t: ExplanationStrings, neighbor: Neighbor): unknown {
    const { renderNeighbor } = this.host;
    const { state } = this.session;
    return guard([neighbor, renderNeighbor, t.language, state.provenance.fitted], () => {
      try {
        const own = renderNeighbor?.(neighbor);
        if (own !== undefined && own !== null) return own instanceof Node ? own : String(own);
      } catch (error) {
        reportError(error);
      }
      const { name, place } = identify(t, state, neighbor.id);
      return name
        ? html`<span class="name" title=${name}>${name}</span> <span class="hint">${place}</span>`
        : place;
    });
  }
}

/** The rows are one stop of the Tab key. */
function stepThroughRows(event: KeyboardEvent): void {
  const {
    nextElementSibling: ArrowDown,
    previousElementSibling: ArrowUp,
    localName,
  } = event.target as Element;
  const next = localName === 'tr' && { ArrowDown, ArrowUp }[event.key];
  if (!next) return;
  event.preventDefault();
  (next as HTMLElement).focus();
}
