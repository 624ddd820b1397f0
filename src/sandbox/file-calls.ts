import { Files } from '../benchmarks/livemace/files';

export function readOrThrow(files: Files, path: string): string {
  const text = files.read(path);
  if (text === undefined) throw new Error(`There is no file "${path}".`);
  return text;
}

export function removeOrThrow(files: Files, path: string): void {
  if (!files.remove(path)) throw new Error(`There is no file "${path}".`);
}

/** The files under a folder, by their names within it. */
export function filesUnder(files: Files, path: string): string[] {
  const folder = Files.nameOf(`${path}/`).replace(/\/+$/, '/');
  return files.list().flatMap((name) => (name.startsWith(folder) ? name.slice(folder.length) : []));
}

/** What a script's `fs` is made of. */
export function fileCalls(files: Files) {
  return {
    read: (path: unknown) => readOrThrow(files, String(path)),
    write: (path: unknown, text: unknown) => files.write(String(path), String(text)),
    remove: (path: unknown) => removeOrThrow(files, String(path)),
    exists: (path: unknown) =>
      files.read(String(path)) !== undefined || filesUnder(files, String(path)).length > 0,
    list: (path: unknown) => [...new Set(filesUnder(files, String(path)).map((name) => name.split('/')[0]))],
  };
}
