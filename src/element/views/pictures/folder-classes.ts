/** Tells which folders name the classes. */

/** Folders that divide a data set, such as `train` and `seg_test`, or its sittings, such as `day1` and `2024-05-17`. */
const PART =
  /(^|[^a-z])(train(ing)?|test(ing)?|val(id(ation)?)?|dev|eval)([^a-z]|sets?$|$)|^(day|session|batch|take|part|fold)[^a-z]?\d+$|^\d{4}-\d\d-\d\d$|(训练|测试|验证)集/i;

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
  // One such name among others is a class, as `train` is beside `car`.
  const passed = names.length === 1 ? names : parts.length > 1 ? parts : [];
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
 * differ, past any that only wrap the rest or divide it into parts. `isClass` knows the classes that there are already.
 */
export function classesOfPaths(
  paths: string[],
  isClass: (name: string) => boolean,
): (string | undefined)[] {
  const all = paths.map((path) => path.split('/').slice(0, -1));
  const [inClasses, depth] = classLevel(all, 0, isClass);
  const kept = new Set(inClasses);
  return all.map((folders) => (kept.has(folders) ? folders[depth] : undefined));
}
