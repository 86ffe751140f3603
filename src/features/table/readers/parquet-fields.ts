/** What a Parquet file says about its columns. */
import { parquetSchema, type FileMetaData, type SchemaElement, type SchemaTree } from 'hyparquet';

/** A column of the table: one of the file's, or a field of a struct. */
export interface Field {
  name: string;
  path: string[];
  /** The schema of a file that has only this field. */
  schema: SchemaElement[];
  /** The range of each row group's chunks that holds its values. */
  chunks: [start: number, end: number];
  /** Set for a list of numbers, to the array that holds them exactly. */
  List?: Float32ArrayConstructor | Float64ArrayConstructor;
  /** Set for a time of day, to how many of its units are a millisecond. */
  perMillisecond?: number;
  /** What pandas says that it is. */
  role?: 'index' | 'category' | 'orderedCategory';
}

interface PandasMetadata {
  index_columns: unknown[];
  columns: { field_name: string; pandas_type: string; metadata?: { ordered?: boolean } }[];
}

function pandasRoles(metadata: FileMetaData): Map<unknown, Field['role']> {
  const roles = new Map<unknown, Field['role']>();
  try {
    const entry = metadata.key_value_metadata?.find(({ key }) => key === 'pandas');
    const pandas = JSON.parse(entry!.value!) as PandasMetadata;
    for (const { field_name: name, pandas_type: type, metadata: facts } of pandas.columns) {
      if (type === 'categorical') roles.set(name, facts?.ordered ? 'orderedCategory' : 'category');
    }
    for (const name of pandas.index_columns) roles.set(name, 'index');
  } catch {
    // Other writers leave this entry out, and the table is whole without it.
  }
  return roles;
}

const elementsOf = ({ element, children }: SchemaTree): SchemaElement[] => [
  element,
  ...children.flatMap(elementsOf),
];

const isStruct = ({ element, children }: SchemaTree): boolean =>
  children.length > 0 &&
  element.repetition_type !== 'REPEATED' &&
  !element.converted_type &&
  !element.logical_type;

function listTypeOf(elements: SchemaElement[]): Field['List'] {
  const { type, logical_type: logical, converted_type: converted } = elements.at(-1)!;
  const isList =
    elements.filter((each) => each.repetition_type === 'REPEATED').length === 1 &&
    elements.every((each) => (each.num_children ?? 0) <= 1);
  const kind = logical?.type ?? converted ?? type ?? '';
  if (!isList || !/^(FLOAT|DOUBLE|DECIMAL|U?INT(?!96|ERVAL))/.test(kind)) return undefined;
  return kind.startsWith('FLOAT') ? Float32Array : Float64Array;
}

const TIME_UNITS: Partial<Record<string, number>> = { MILLIS: 1, MICROS: 1e3, NANOS: 1e6 };

function timeUnitsOf({
  logical_type: logical,
  converted_type: converted,
}: SchemaElement): number | undefined {
  return TIME_UNITS[
    logical?.type === 'TIME' ? logical.unit : (/^TIME_(.*)/.exec(converted ?? '')?.[1] ?? '')
  ];
}

export function fieldsOf(metadata: FileMetaData): Field[] {
  const roles = pandasRoles(metadata);
  const fields: Field[] = [];
  let chunk = 0;
  const visit = (parent: SchemaTree, ancestors: SchemaElement[]): void => {
    const above = [...ancestors, { ...parent.element, num_children: 1 }];
    for (const node of parent.children) {
      if (isStruct(node)) {
        visit(node, above);
        continue;
      }
      const elements = elementsOf(node);
      const leaves = elements.filter((each) => !each.num_children).length;
      fields.push({
        name: node.path.join('.'),
        path: node.path,
        schema: [...above, ...elements],
        chunks: [chunk, (chunk += leaves)],
        List: listTypeOf(elements),
        perMillisecond: timeUnitsOf(node.element),
        role: roles.get(node.path[0]),
      });
    }
  };
  visit(parquetSchema(metadata), []);
  // pandas stores an unnamed index as the column `__index_level_0__`.
  return fields.filter(({ name }) => !/^__index_level_\d+__$/.test(name));
}
