/** Pictures in folders, of which each is a class. */

/** By the name of the folder that holds it. */
export type Filed = [folder: string, file: File];

/** Folders also hold notes and the system's own files, such as `._cat.jpg`. */
function inOrder(files: [path: string, file: File][]): Filed[] {
  return files
    .filter(([path, { type }]) => type.startsWith('image/') && !/\/\./.test(path))
    .sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }))
    .map(([path, file]) => [path.split('/').at(-2)!, file]);
}

export function pickedFolders(files: File[]): Filed[] {
  return inOrder(files.map((file) => [file.webkitRelativePath, file]));
}

async function filesUnder(entry: FileSystemEntry): Promise<[string, File][]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) =>
      (entry as FileSystemFileEntry).file(...settle),
    );
    return [[entry.fullPath, file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: [string, File][][] = [];
  // A reader gives a folder's entries in pages, and then an empty one.
  for (;;) {
    const page = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (page.length === 0) return found.flat();
    found.push(...(await Promise.all(page.map(filesUnder))));
  }
}

/** Nothing if the drop has no folder. It must be called during the event. */
export function droppedFolders({ items }: DataTransfer): Promise<Filed[]> | undefined {
  const folders = Array.from(items, (item) => item.webkitGetAsEntry()).filter(
    (entry) => !!entry?.isDirectory,
  );
  if (folders.length === 0) return undefined;
  return Promise.all(folders.map((entry) => filesUnder(entry!))).then((all) => inOrder(all.flat()));
}
