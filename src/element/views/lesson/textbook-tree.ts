/** The KD-tree as textbooks have it, with each step of its build and of a search. Points are known by position. */
import type { Distance } from '../../../search/metrics/distance.js';

export interface TreeNode {
  point: number;
  axis: number;
  depth: number;
  /** How many points it holds, with those below it. */
  size: number;
  left?: TreeNode;
  right?: TreeNode;
}

/** One point a node: the median, on each of `axes` in turn. Of two middle points it takes the upper. */
export function buildTextbookTree(
  points: Float64Array[],
  axes: number[],
  members = [...points.keys()],
  depth = 0,
): TreeNode | undefined {
  if (members.length === 0) return undefined;
  const axis = axes[depth % axes.length];
  const order = members.toSorted((a, b) => points[a][axis] - points[b][axis] || a - b);
  const middle = order.length >> 1;
  const [left, right] = [order.slice(0, middle), order.slice(middle + 1)].map((side) =>
    buildTextbookTree(points, axes, side, depth + 1),
  );
  return { point: order[middle], axis, depth, size: order.length, left, right };
}

interface Found {
  point: number;
  distance: number;
}

type Action =
  | { kind: 'unbuilt' | 'start' | 'end' }
  | { kind: 'split'; node: TreeNode; tied: number }
  | { kind: 'descend'; node: TreeNode; low: boolean }
  | {
      kind: 'examine';
      node: TreeNode;
      distance: number;
      kept: boolean;
      leaf: boolean;
      tied: boolean;
    }
  | { kind: 'cross' | 'prune'; node: TreeNode; far: TreeNode };

/** What was done, and how the search stands after it. */
export type SearchStep = Action & {
  /** Nearest first. */
  nearest: Found[];
  /** The search radius, which is infinite until k points are found. */
  radius: number;
};

/** One step for each node that has others below it, from the root down and the left side first. `tied` counts the others with its value. */
export function buildSteps(root: TreeNode, points: Float64Array[]): SearchStep[] {
  const splits = (node?: TreeNode): Action[] => {
    if (!node || node.size === 1) return [];
    const { axis, point, left, right } = node;
    const equal = inOrder(node).filter((each) => points[each.point][axis] === points[point][axis]);
    return [{ kind: 'split', node, tied: equal.length - 1 }, ...splits(left), ...splits(right)];
  };
  return [{ kind: 'unbuilt' } as const, ...splits(root)].map((action) => ({
    ...action,
    nearest: [],
    radius: Infinity,
  }));
}

/** Equally near points go by position, so a side that the ball only touches is searched too. */
export function searchSteps(
  root: TreeNode,
  points: Float64Array[],
  query: Float64Array,
  k: number,
  measure: Distance,
): SearchStep[] {
  const steps: SearchStep[] = [];
  let nearest: Found[] = [];
  const radius = (): number => nearest[k - 1]?.distance ?? Infinity;
  const note = (action: Action): void => void steps.push({ ...action, nearest, radius: radius() });

  function visit(node: TreeNode): void {
    const { point, axis, left, right } = node;
    const gap = query[axis] - points[point][axis];
    const [near, far] = gap < 0 ? [left, right] : [right, left];
    if (near) {
      note({ kind: 'descend', node, low: gap < 0 });
      visit(near);
    }
    const found = { point, distance: measure(query, 0, points[point]) };
    const tied = found.distance === radius();
    nearest = [...nearest, found]
      .sort((a, b) => a.distance - b.distance || a.point - b.point)
      .slice(0, k);
    note({
      kind: 'examine',
      node,
      distance: found.distance,
      kept: nearest.includes(found),
      leaf: !near,
      tied,
    });
    if (!far) return;
    // The allowance is for the rounding of a distance's root.
    const crosses = Math.abs(gap) <= radius() * (1 + 1e-12);
    note({ kind: crosses ? 'cross' : 'prune', node, far });
    if (crosses) visit(far);
  }

  note({ kind: 'start' });
  visit(root);
  note({ kind: 'end' });
  return steps;
}

/** From left to right. */
export function inOrder(node?: TreeNode): TreeNode[] {
  return node ? [...inOrder(node.left), node, ...inOrder(node.right)] : [];
}
