import type { Examples } from '../../model/examples/examples.js';
import type { Split } from '../selection/split.js';

/** The label codes that only one group has. To hold that group out says nothing of how well its class is known. */
export function loneClasses({ fields }: Examples, { order }: Split): Set<number> {
  const groups = new Map<number, string | undefined>();
  for (const row of order) {
    const [code, group] = [fields.label[row], fields.group![row]];
    groups.set(code, groups.has(code) && groups.get(code) !== group ? undefined : group);
  }
  return new Set([...groups.keys()].filter((code) => groups.get(code)));
}
