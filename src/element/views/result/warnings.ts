import { html, nothing, type TemplateResult } from 'lit';
import type { Warning } from '../../../base/error.js';
import type { Strings } from '../../../locales/en/element.js';
import { reworded } from '../../../locales/messages.js';
import type { Model } from '../../../model/model.js';
import type { Scene } from '../../live-query.js';

const SHOWN_WARNINGS = 6;

/** The list of warnings, which scrolls beyond a few. `lines` come first, already worded. `mend` may give a warning a button. */
export function warningList(
  t: Strings,
  warnings: readonly Warning[],
  lines: string[] = [],
  mend?: (warning: Warning) => unknown,
): TemplateResult | typeof nothing {
  const all: unknown[] = [
    ...lines,
    ...warnings.slice(0, 100).map((each) => [reworded(each, t.warnings), mend?.(each)]),
  ];
  if (all.length === 0) return nothing;
  if (warnings.length > 100) all.push(t.more(warnings.length - 100));
  return html`<ul
    part="warnings"
    class="warnings"
    aria-label=${t.doubts}
    tabindex=${all.length > SHOWN_WARNINGS ? 0 : nothing}
  >
    ${all.map((text) => html`<li>${text}</li>`)}
  </ul>`;
}

/** The report's warnings, less those about the examples that edits have made untrue. */
export function standingWarnings(
  warnings: readonly Warning[],
  { classes, features }: Scene,
  { examples }: Model,
): Warning[] {
  const missingIn = (column: string): number =>
    examples.cellCounts?.missing[
      examples.encoding.features.findIndex(({ source }) => source?.name === column)
    ] ?? 0;
  return warnings.filter(({ code, values }) => {
    if (code === 'outlier') {
      const feature = features.find(({ name }) => name === values.column);
      if (feature?.kind === 'number') {
        return values.value >= feature.min && values.value <= feature.max;
      }
      return examples.labelCounts.sizes[examples.labelCounts.codeOf.get(values.value) ?? -1] > 0;
    }
    if (code === 'oneClass') return classes.length === 1;
    if (code === 'manyClasses') return classes.length >= values.count;
    return code !== 'mostlyMissing' || 2 * missingIn(values.column) > examples.size;
  });
}
