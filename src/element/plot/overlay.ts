import { bisectLeft } from 'd3-array';
import { nothing, svg, type SVGTemplateResult } from 'lit';
import type { ExampleList } from '../../model/inspection.js';
import type { Answer, Scene } from '../live-query.js';
import { symbolOf } from '../views/symbols.js';
import { ballPath } from './ball.js';
import { pointAt } from './paint.js';
import type { Viewport } from './viewport.js';

const DRAWN_NEIGHBORS = 100;

function explanation(
  { row, result }: Answer,
  scene: Scene,
  viewport: Viewport,
  points?: ExampleList,
): SVGTemplateResult {
  const from = `${viewport.x.place(row)} ${viewport.y.place(row)}`;
  const symbols = result.neighbors.slice(0, DRAWN_NEIGHBORS).flatMap(({ id, label }) => {
    const i = points ? bisectLeft(points.ids, id) : -1;
    return points?.ids[i] === id
      ? [
          {
            at: pointAt(points, i, viewport).join(' '),
            ...symbolOf(label, scene),
          },
        ]
      : [];
  });
  return svg`
    <path class="ball" d=${ballPath(row, result.neighbors.at(-1)!.distance, scene.features, scene.options, viewport)}></path>
    <path class="links" d=${symbols.map(({ at }) => `M${from}L${at}`).join('')}></path>
    ${symbols.map(({ at, colour, style, shape }) => svg`<path class="neighbor ${colour}" .style=${style} transform="translate(${at}) scale(1.15)" d=${shape}></path>`)}`;
}

/** The query, its neighbours and its ball. A query beyond the plot is shown at the edge, hollow. */
export function overlay(
  { scene, row, answer }: { scene: Scene; row: readonly number[]; answer?: Answer },
  viewport: Viewport,
  points?: ExampleList,
): SVGTemplateResult | typeof nothing {
  if (row.some(Number.isNaN)) return nothing;
  const { x, y } = viewport;
  const [px, py] = [x.place(row), y.place(row)];
  const outside = x.clamp(px) !== px || y.clamp(py) !== py;
  return svg`${answer?.row.length === row.length ? explanation(answer, scene, viewport, points) : nothing}
    <g class="query ${outside ? 'outside' : ''}" transform="translate(${x.clamp(px)} ${y.clamp(py)})">
      <circle r="7"></circle><path d="M-3.5 0h7M0-3.5v7"></path>
    </g>`;
}
