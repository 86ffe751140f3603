/** What is drawn over the canvases: the query, its neighbours, and the example that is pointed at. */
import { html, nothing, svg, type SVGTemplateResult, type TemplateResult } from 'lit';
import { lowerBound } from '../../../base/sorting.js';
import type { State } from '../../../features/storage/provenance.js';
import type { ExplanationStrings } from '../../../locales/en/explanation.js';
import type { Neighbor } from '../../../model/answers.js';
import type { Label } from '../../../model/label.js';
import type { Answer, Scene } from '../../live-query.js';
import { featureText, identify, knownValuesOf } from '../example.js';
import { symbolOf, withSymbol } from '../symbols.js';
import { ballPath, hasBall } from './ball.js';
import type { Cloud, Pair } from './cloud.js';
import { isInView, pixelsOf, type Viewport } from './viewport.js';

const DRAWN_NEIGHBORS = 100;
const TIP_FEATURES = 5;

export interface Drawing {
  scene: Scene;
  cloud: Cloud;
  viewport: Viewport;
}

/** Nothing if the cloud has no such example. */
export function pixelsOfId(
  { cloud: { ids, xs, ys }, viewport }: Drawing,
  id = -1,
): Pair | undefined {
  const i = lowerBound(ids, id);
  return ids[i] === id ? pixelsOf(viewport, [xs[i], ys[i]]) : undefined;
}

export function outlined(scene: Scene, label: Label, at: Pair): SVGTemplateResult {
  const { colour, style, shape } = symbolOf(label, scene);
  return svg`<path class="neighbor ${colour}" .style=${style} transform="translate(${at.join(' ')}) scale(1.15)" d=${shape}></path>`;
}

export function ball(
  { scene, viewport }: Drawing,
  row: readonly number[],
  radius: number,
): SVGTemplateResult | typeof nothing {
  if (!viewport.x.feature || !Number.isFinite(radius) || !hasBall(scene.options)) return nothing;

  return svg`<path class="ball" d=${ballPath(row, radius, scene.features, scene.options, viewport)}></path>`;
}

/** `voters` are the neighbours with those that are tied, once they are known. */
export function neighborhoodOverlay(
  drawing: Drawing,
  { row, result }: Answer,
  voters: Neighbor[] = result.neighbors,
): SVGTemplateResult {
  const from = pixelsOf(drawing.viewport, drawing.cloud.locate(row)).join(' ');
  const shown = voters.slice(0, DRAWN_NEIGHBORS).flatMap(({ id, label }, i) => {
    const at = pixelsOfId(drawing, id);
    return at ? { at, label, tied: i >= result.neighbors.length } : [];
  });
  const links = (tied: boolean): string =>
    shown.map((each) => (each.tied === tied ? `M${from}L${each.at.join(' ')}` : '')).join('');
  return svg`${ball(drawing, row, result.neighbors.at(-1)?.distance ?? NaN)}
    <path class="links" d=${links(false)}></path><path class="links tied" d=${links(true)}></path>
    ${shown.map(({ label, at }) => outlined(drawing.scene, label, at))}`;
}

/** One that the user has panned away from is shown at the edge, hollow. */
export function queryMark(viewport: Viewport, at: Pair): SVGTemplateResult {
  return svg`<g class="query ${isInView(viewport, at) ? '' : 'outside'}" transform="translate(${viewport.x.clamp(at[0])} ${viewport.y.clamp(at[1])})">
    <circle class="halo" r="8"></circle><circle r="8"></circle><path d="M-13 0h5M8 0h5M0-13v5M0 8v5"></path>
  </g>`;
}

/** An example's name, label and first values, on the side of its point that has more room. */
export function tip(
  t: ExplanationStrings,
  { scene, viewport }: Drawing,
  state: State,
  id: number,
  [px, py]: Pair,
): TemplateResult | typeof nothing {
  const { examples } = state.model;
  const [{ x, y }, row] = [viewport, examples.rowOf(id)];
  if (row < 0 || !isInView(viewport, [px, py])) return nothing;
  const { name, place } = identify(t, state, id);
  const values = knownValuesOf(state, id);
  const features = [...new Set([x.feature, y.feature, ...scene.features.slice(0, TIP_FEATURES)])]
    .flatMap((each) => each ?? [])
    .slice(0, TIP_FEATURES);
  const across = px < x.length / 2 ? `left:${px + 14}px` : `right:${x.length - px + 14}px`;
  const up =
    py < y.length / 2
      ? `top:${Math.max(2, py - 20)}px`
      : `bottom:${Math.max(2, y.length - py - 20)}px`;
  return html`<div
    class="tip"
    .style=${`${across};${up};max-width:${Math.max(px, x.length - px) - 18}px`}
  >
    <p>
      <strong>${name ?? place}</strong> ${name ? html`<span class="hint">${place}</span>` : nothing}
    </p>
    <p>${withSymbol(examples.labelAt(row), scene)}</p>
    ${features.map((feature) => html`<p><span class="hint">${feature.name}</span> ${featureText(t, feature, values)}</p>`)}
  </div>`;
}
