/** Tells which folders name the classes. */

export interface Filing<Class> {
  classes: (Class | undefined)[];
  doubt?: { taken: string; inner: string };
}

/** Folders that divide a data set, such as `train` and `seg_test`, or its sittings, such as `day1`, `2024` and `2024-05-17`. */
const PART =
  /(^|[^a-z])(train(ing)?|test(ing)?|val(id(ation)?)?|dev|eval)([^a-z]|sets?$|$)|^(day|session|batch|take|part|fold)[^a-z]?\d+$|^(19|20)\d\d(-\d\d){0,2}$|(训练|测试|验证)集/i;

const distinct = (paths: string[][], depth: number): string[] => [
  ...new Set(paths.flatMap((folders) => folders[depth] ?? [])),
];

/** The paths in a class's folder, and how deep such folders lie. */
function classLevel(
  paths: string[][],
  depth: number,
  isClass: (name: string) => boolean,
): [paths: string[][], depth: number] {
  const names = distinct(paths, depth);
  const inFolders = paths.filter((folders) => folders.length > depth);
  const parts = names.filter((name) => PART.test(name));
  const inner = (name: string): string[] =>
    distinct(
      paths.filter((folders) => folders[depth] === name),
      depth + 1,
    );
  const holders = names.filter((name) => inner(name).length > 0);
  const holdClasses = !names.some(isClass) && holders.every((name) => inner(name).some(isClass));
  // One such name among others is a class, as `train` is beside `car`, unless it alone holds several folders.
  const areParts =
    parts.length > 1 || (String(holders) === String(parts) && inner(parts[0]).length > 1);
  const passed = names.length === 1 || holdClasses ? names : areParts ? parts : [];
  const deeper = paths.filter(
    (folders) => passed.includes(folders[depth]) && folders.length > depth + 1,
  );
  const areTaught = passed.some(isClass) && !distinct(deeper, depth + 1).some(isClass);
  if (deeper.length === 0 || areTaught) return [inFolders, depth];
  const below = classLevel(deeper, depth + 1, isClass);
  // A lone folder that has pictures of its own is a class, unless it holds several.
  const isOneClass =
    names.length === 1 && deeper.length < inFolders.length && distinct(...below).length === 1;
  return isOneClass ? [inFolders, depth] : below;
}

/**
 * Each picture's class, or nothing if it lies beside the classes' folders. Those are the outermost folders that
 * differ, past any that only wrap the rest, divide it into parts or hold the classes that `isClass` knows.
 * There is a `doubt` where several of them hold the same folders, which may have been meant.
 */
export function classesOfPaths(
  paths: string[],
  isClass: (name: string) => boolean,
): Filing<string> {
  const all = paths.map((path) => path.split('/').slice(0, -1));
  const [inClasses, depth] = classLevel(all, 0, isClass);
  const kept = new Set(inClasses);
  // Side by side, Cat and cat are two classes. In train and test, they are one.
  const spellings = new Map<string, string[]>();
  const nameOf = (folders: string[]): string => {
    const key = folders[depth].toLowerCase();
    const first = spellings.get(key) ?? spellings.set(key, folders).get(key)!;
    return String(first.slice(0, depth)) === String(folders.slice(0, depth))
      ? folders[depth]
      : first[depth];
  };
  const owners = new Map<string, string>();
  const shared = inClasses.find(({ [depth]: own, [depth + 1]: inner }) => {
    if (inner === undefined || PART.test(inner)) return false;
    return (owners.get(inner) ?? owners.set(inner, own).get(inner)) !== own;
  });
  return {
    classes: all.map((folders) => (kept.has(folders) ? nameOf(folders) : undefined)),
    doubt:
      shared && owners.size > 1 ? { taken: shared[depth], inner: shared[depth + 1] } : undefined,
  };
}
