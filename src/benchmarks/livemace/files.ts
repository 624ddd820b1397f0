const MOST_FILES = 200;
const MOST_CHARACTERS = 8_000_000;
const LONGEST_PATH = 200;

/** An agent's files. They last for its run, in memory, and a replay writes them again. */
export class Files {
  readonly #texts = new Map<string, string>();

  /** Folders are only a part of a name. */
  static nameOf(path: string): string {
    return path.trim().replace(/^(\/workspace\/|\.\/|\/)+/, '');
  }

  list(): string[] {
    return [...this.#texts.keys()].sort();
  }

  read(path: string): string | undefined {
    return this.#texts.get(Files.nameOf(path));
  }

  /** Throws when there is no room. */
  write(path: string, text: string): void {
    const name = Files.nameOf(path);
    if (!name || name.length > LONGEST_PATH)
      throw new Error(`A file's name has 1 to ${LONGEST_PATH} characters.`);
    const others = [...this.#texts].filter(([other]) => other !== name);
    if (others.length >= MOST_FILES) throw new Error(`There are ${MOST_FILES} files already. Remove some.`);
    if (others.reduce((size, [, { length }]) => size + length, text.length) > MOST_CHARACTERS)
      throw new Error(`All files together may hold ${MOST_CHARACTERS} characters. Remove some.`);
    // The map's order is that of the last writes.
    this.#texts.delete(name);
    this.#texts.set(name, text);
  }

  /** Drops the files of a folder that were written longest ago, until one more makes `most`. */
  makeRoomIn(folder: string, most: number): void {
    const names = [...this.#texts.keys()].filter((name) => name.startsWith(folder));
    for (const name of names.slice(0, 1 - most)) this.#texts.delete(name);
  }

  remove(path: string): boolean {
    return this.#texts.delete(Files.nameOf(path));
  }
}
