/** The tree at one step of its build or search, as a diagram and as splits on the map. */
import { html, nothing, svg, type SVGTemplateResult, type TemplateResult } from 'lit';
import type { Label } from '../../../model/label.js';
import type { Scene } from '../../live-query.js';
import type { Pair } from '../map/cloud.js';
import { ball, outlined, type Drawing } from '../map/overlay.js';
import { pixelsOf } from '../map/viewport.js';
import { symbolOf } from '../symbols.js';
import { inOrder, type SearchStep, type TreeNode } from './textbook-tree.js';

const WIDTH = 320;
const LEVEL = 46;
const CHARACTER = 6.2;

/** The arrays are by point. */
export interface Stage {
  root: TreeNode;
  rows: ArrayLike<number>[];
  labels: Label[];
  names: string[];
  step: SearchStep;
  /** The nodes that the build has reached. */
  built: Set<TreeNode>;
  /** By column, what an axis is called. */
  axes: string[];
  examined: Set<TreeNode>;
  /** The nodes whose subtrees have been left out. */
  pruned: Set<TreeNode>;
}

const currentOf = ({ step }: Stage): TreeNode | undefined =>
  'node' in step ? step.node : undefined;

export function diagram(stage: Stage, scene: Scene, title: string): TemplateResult {
  const { root, labels, names, axes, step, built, examined, pruned } = stage;
  const nodes = inOrder(root);
  const slot = WIDTH / (nodes.length + 1);
  const at = (node: TreeNode): Pair => [slot * (nodes.indexOf(node) + 1), 14 + LEVEL * node.depth];
  const named = names.every(({ length }) => length * CHARACTER <= 2 * slot - 4);
  const size = Math.min(1, slot / 7);
  const draw = (node: TreeNode): SVGTemplateResult => {
    // Points that are yet to be split show as their number.
    if (!built.has(node)) {
      return svg`<g class="node unsplit" transform="translate(${at(node)}) scale(${size})"><circle r="10"></circle><text y="4" text-anchor="middle">${node.size}</text></g>`;
    }
    const room = Math.floor(WIDTH / 2 ** (node.depth + 1) / CHARACTER);
    const axis = node.size > 1 && room > 2 && axes[node.axis];
    const children = [node.left, node.right].flatMap((child) => child ?? []);
    const { colour, style, shape } = symbolOf(labels[node.point], scene);
    const states = [
      examined.has(node) && 'examined',
      step.nearest.some(({ point }) => point === node.point) && 'nearest',
      node === currentOf(stage) && 'current',
    ];
    return svg`<g class=${pruned.has(node) ? 'left-out' : ''}>
      ${children.map((child) => svg`<path class="branch" d="M${at(node)}L${at(child)}"></path>${draw(child)}`)}
      <g class="node ${states.filter(Boolean).join(' ')}" transform="translate(${at(node)}) scale(${size})">
        <title>${names[node.point]}${node.size > 1 ? ` · ${axes[node.axis]}` : ''}</title>
        <circle r="10"></circle><path class=${colour} .style=${style} d=${shape}></path>
        ${named ? svg`<text y="24" text-anchor="middle">${names[node.point]}</text>` : nothing}
      </g>
      ${axis ? svg`<text class="axis" x=${at(node)[0] + 4 + 10 * size} y=${at(node)[1] + 8 * Math.sign(node.depth) - 2}>${axis.length > room ? `${axis.slice(0, room - 1)}…` : axis}</text>` : nothing}
    </g>`;
  };
  const depth = Math.max(...nodes.map((node) => node.depth));
  return html`<svg
    class="diagram"
    role="img"
    aria-label=${title}
    viewBox="0 0 ${WIDTH} ${LEVEL * depth + 44}"
  >
    ${draw(root)}
  </svg>`;
}

/** The splits are drawn only if `flat` says that the map's two axes are all that the tree has. */
export function onMap(
  stage: Stage,
  drawing: Drawing,
  row: readonly number[],
  flat: boolean,
): SVGTemplateResult {
  const { root, rows, labels, step, built, examined, pruned } = stage;
  const { viewport, cloud, scene } = drawing;
  const at = (point: number): Pair => pixelsOf(viewport, cloud.locate(rows[point]));
  /** A region is the pixels of its low and its high corner. */
  const splits = (node: TreeNode, low: Pair, high: Pair): SVGTemplateResult => {
    if (!built.has(node)) return svg``;
    const side = Number(node.axis !== viewport.x.feature!.column);
    const cut = (side ? viewport.y : viewport.x).clamp(at(node.point)[side]);
    const [from, to] = [low, high].map((corner) => corner.with(side, cut) as Pair);
    return svg`${pruned.has(node) ? svg`<path class="pruned" d="M${low}H${high[0]}V${high[1]}H${low[0]}Z"></path>` : nothing}
      <path class="split ${node === currentOf(stage) ? 'current' : ''}" stroke-width=${Math.max(0.6, 2 - 0.45 * node.depth)} d="M${from}L${to}"></path>
      ${node.left && splits(node.left, low, to)}${node.right && splits(node.right, from, high)}`;
  };
  const current = currentOf(stage);
  const ring = ({ point }: TreeNode, name: string): SVGTemplateResult =>
    svg`<circle class=${name} r="10" cx=${at(point)[0]} cy=${at(point)[1]}></circle>`;
  return svg`${flat ? splits(root, [0, viewport.y.length], [viewport.x.length, 0]) : nothing}
    ${ball(drawing, row, step.radius)}
    ${[...examined].map((node) => ring(node, 'seen'))}${current && ring(current, 'seen current')}
    ${step.nearest.map(({ point }) => outlined(scene, labels[point], at(point)))}`;
}
