import { bytesIn } from "../ports/bytes";
import type { DataFiles } from "../ports/data-files";
import { ProblemError } from "../ports/problem";

/** Reads through to another data folder, and keeps every write in memory. */
export class OverlayDataFiles implements DataFiles {
  private readonly written = new Map<string, string | null>();

  constructor(private readonly base: DataFiles) {}

  read(path: string): Promise<string | null> {
    const text = this.written.get(path);
    return text === undefined ? this.base.read(path) : Promise.resolve(text);
  }

  write(path: string, text: string): Promise<void> {
    this.written.set(path, text);
    return Promise.resolve();
  }

  async rename(from: string, to: string): Promise<void> {
    const text = await this.read(from);
    if (text === null) throw new ProblemError({ code: "file-error", path: from, detail: "ENOENT" });
    this.written.set(from, null).set(to, text);
  }

  remove(path: string): Promise<void> {
    this.written.set(path, null);
    return Promise.resolve();
  }

  async list(folder: string): Promise<string[]> {
    const names = new Set(await this.base.list(folder));
    const prefix = folder === "" ? "" : `${folder}/`;
    for (const [path, text] of this.written) {
      if (!path.startsWith(prefix)) continue;
      const [name = "", ...deeper] = path.slice(prefix.length).split("/");
      if (text !== null) names.add(name);
      else if (deeper.length === 0) names.delete(name);
    }
    return [...names];
  }

  async size(path: string): Promise<number | null> {
    const text = this.written.get(path);
    if (text === undefined) return this.base.size(path);
    return text === null ? null : bytesIn(text);
  }
}
