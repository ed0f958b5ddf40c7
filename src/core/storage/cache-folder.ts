import { onProblem, problemOf } from "../ports/problem";
import { decode, type Format, type JsonStore } from "./json-store";

export const GIT_IGNORE = ".gitignore";

/**
 * Files that hold words of the vault and can be made again. Those words must not outlive an exclusion, so
 * git is told to leave the folder alone, and a damaged file counts as absent and is not set aside.
 */
export class CacheFolder {
  /** The files of a newer version that have been met, which must stay as they are. */
  readonly foreign = new Set<string>();

  constructor(
    private readonly store: JsonStore,
    private readonly folder: string,
  ) {}

  async read<T extends object>(name: string, format: Format<T>): Promise<T | null> {
    const path = `${this.folder}/${name}`;
    try {
      const contents = decode(path, (await this.store.files.read(path)) ?? "", format);
      return typeof contents === "string" ? null : contents;
    } catch (error) {
      if (problemOf(error).code === "newer-format") this.foreign.add(name);
      return onProblem(null)(error);
    }
  }

  async write<T extends object>(name: string, format: Format<T>, contents: T): Promise<void> {
    if (this.foreign.has(name)) return;
    const { store, folder } = this;
    if ((await store.files.size(`${folder}/${GIT_IGNORE}`)) === null)
      await store.files.write(`${folder}/${GIT_IGNORE}`, "*\n");
    await store.write(`${folder}/${name}`, format, contents);
  }
}
