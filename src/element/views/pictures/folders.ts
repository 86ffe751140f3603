/** The files of folders that were chosen or dropped. */

/** A path has slashes, and starts with the folder that the user gave, if any. */
export interface Filed {
  path: string;
  file: File;
}

/** What a system keeps in folders for itself, such as `.DS_Store` and `._cat.jpg`. The user does not see these, so nothing is said of them. */
const HIDDEN = /\/(\.|(__MACOSX|@eaDir)\/|((eh)?thumbs\.db|desktop\.ini|Icon\r)$)/i;

function inOrder(files: Filed[]): Filed[] {
  return files
    .filter(({ path }) => !HIDDEN.test(path))
    .sort((a, b) => a.path.localeCompare(b.path, 'en', { numeric: true }));
}

export function looseFiles(files: File[]): Filed[] {
  return files.map((file) => ({ path: file.name, file }));
}

export function pickedFolders(files: File[]): Filed[] {
  return inOrder(files.map((file) => ({ path: file.webkitRelativePath, file })));
}

async function filesUnder(entry: FileSystemEntry): Promise<Filed[]> {
  if (entry.isFile) {
    // A file that cannot be opened counts as empty, and is named among those that were skipped.
    const file = await new Promise<File>((resolve) =>
      (entry as FileSystemFileEntry).file(resolve, () => resolve(new File([], entry.name))),
    );
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Filed[][] = [];
  // A reader gives a folder's entries in pages, and then an empty one.
  for (;;) {
    const page = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (page.length === 0) return found.flat();
    found.push(...(await Promise.all(page.map(filesUnder))));
  }
}

/** Nothing if the drop has no folder. It must be called during the event. */
export function droppedFolders({ items }: DataTransfer): Promise<Filed[]> | undefined {
  const entries = Array.from(items, (item) => item.webkitGetAsEntry() ?? []).flat();
  if (!entries.some(({ isDirectory }) => isDirectory)) return undefined;
  return Promise.all(entries.map(filesUnder)).then((all) => inOrder(all.flat()));
}
