/** How a schema's coded columns follow the examples through edits. */
import { descriptorOf, valuesOf } from './column-types.js';
import {
  encodingOf,
  mapCoded,
  usedValues,
  withValues,
  type Schema,
  type ValueCounts,
} from './schema.js';

/** `schema` with the values that only `other` has, sorted in as a fit would. They must have the same columns. */
export function withValuesOf(schema: Schema, other: Schema): Schema {
  const theirs = encodingOf(other).features;
  return mapCoded(schema, (spec, { values }, position) => {
    if (values === theirs[position].values) return spec;
    const own = new Set(values);
    const added = theirs[position].values!.filter((value) => value && !own.has(value));
    return added.length > 0
      ? withValues(spec, [...values!.filter(Boolean), ...added].sort())
      : spec;
  });
}

/** With the types that a fit would give these values: low, medium and high are ordinal, but low and high are not. */
export async function withFittingTypes(schema: Schema, counts: ValueCounts): Promise<Schema> {
  const coded = schema.features.find(valuesOf);
  const types = coded && (await descriptorOf(coded).codes!.load());
  return mapCoded(schema, (spec, slot, position) => {
    const values = usedValues(slot, counts[position]!);
    return values.length > 0 ? types!.retyped(spec, values) : spec;
  });
}

/** With an empty name for each category that is not in use. Its column stays. */
export function withoutUnusedNames(schema: Schema, counts: ValueCounts): Schema {
  return mapCoded(schema, (spec, { values, oneHot }, position) =>
    oneHot
      ? withValues(
          spec,
          values!.map((value, code) => (counts[position]![code] > 0 ? value : '')),
        )
      : spec,
  );
}
