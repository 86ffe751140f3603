import { bisectLeft } from 'd3-array';
import { nothing, svg, type SVGTemplateResult } from 'lit';
import type { ExampleList } from '../../core.js';
import type { Context } from '../context.js';
import type { Scene } from '../live-query.js';
import { colourOf, shapeOf } from '../views/symbols.js';
import { ballPath } from './ball.js';
import { pointAt } from './paint.js';
import type { Viewport } from './viewport.js';

const DRAWN_NEIGHBORS = 100;

function explanation(
  { query, host }: Context,
  scene: Scene,
  viewport: Viewport,
  points?: ExampleList,
): SVGTemplateResult | typeof nothing {
  if (query.answer?.row.length !== query.row.length) return nothing;
  const { row, result } = query.answer;
  const from = `${viewport.x.place(row)} ${viewport.y.place(row)}`;
  const symbols = result.neighbors.slice(0, DRAWN_NEIGHBORS).flatMap(({ id, label }) => {
    const i = points ? bisectLeft(points.ids, id) : -1;
    return points?.ids[i] === id
      ? [
          {
            at: pointAt(points, i, viewport).join(' '),
            position: Math.max(0, scene.classes.indexOf(label)),
          },
        ]
      : [];
  });
  return svg`
    <path class="ball" d=${ballPath(row, result.neighbors.at(-1)!.distance, scene.features, host.options, viewport)}></path>
    <path class="links" d=${symbols.map(({ at }) => `M${from}L${at}`).join('')}></path>
    ${symbols.map(({ at, position }) => svg`<path class="neighbor ${colourOf(position)}" transform="translate(${at}) scale(1.15)" d=${shapeOf(position)}></path>`)}`;
}

/** The query, its neighbours and its ball. A query beyond the plot is shown at the edge, hollow. */
export function overlay(
  context: Context,
  scene: Scene,
  viewport: Viewport,
  points?: ExampleList,
): SVGTemplateResult | typeof nothing {
  const { query } = context;
  if (query.incomplete) return nothing;
  const { x, y } = viewport;
  const [px, py] = [x.place(query.row), y.place(query.row)];
  const outside = x.clamp(px) !== px || y.clamp(py) !== py;
  return svg`${explanation(context, scene, viewport, points)}
    <g class="query ${outside ? 'outside' : ''}" transform="translate(${x.clamp(px)} ${y.clamp(py)})">
      <circle r="7"></circle><path d="M-3.5 0h7M0-3.5v7"></path>
    </g>`;
}
