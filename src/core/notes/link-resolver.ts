import { noteNameOf, withoutMd } from "./names";

/** Finds the file that a link reaches, as Obsidian does. Aliases play no part. */
export class LinkResolver {
  /** Each file is listed under every ending of its path: `a/b/n.md`, `b/n.md` and `n.md`. */
  private readonly byEnding = new Map<string, Set<string>>();
  /** The shortest path for an ending, kept until the files with that ending change. */
  private readonly shortest = new Map<string, string>();
  /** Several files share a key only where letter case alone tells them apart. */
  private readonly byPath = new Map<string, Set<string>>();

  constructor(paths: Iterable<string>) {
    for (const path of paths) this.add(path);
  }

  add(path: string): void {
    addTo(this.byPath, keyOf(path), path);
    for (const ending of endingsOf(path)) {
      addTo(this.byEnding, ending, path);
      this.shortest.delete(ending);
    }
  }

  remove(path: string): void {
    removeFrom(this.byPath, keyOf(path), path);
    for (const ending of endingsOf(path)) {
      removeFrom(this.byEnding, ending, path);
      this.shortest.delete(ending);
    }
  }

  /**
   * In order: a path relative to the source if it starts with `./` or `../`; the exact vault path;
   * the source's folder; the shortest path with that ending. A subpath is ignored.
   */
  resolve(target: string, sourcePath: string): string | null {
    const name = (target.split("#")[0] ?? "").trim();
    if (name === "") return sourcePath;
    const folder = sourcePath.slice(0, sourcePath.lastIndexOf("/") + 1);
    const asWritten = /\.[^./]+$/.test(name) ? this.find(name, folder) : null;
    return asWritten ?? this.find(`${name}.md`, folder);
  }

  /** The name if no other file has it, otherwise the path; without `.md`. The file need not exist. */
  linkTextFor(path: string): string {
    const namesakes = this.byEnding.get(endingsOf(path).at(-1) ?? "");
    const isUnique = !namesakes || (namesakes.size === 1 && namesakes.has(path));
    return isUnique ? noteNameOf(path) : withoutMd(path);
  }

  /** The files that have the name of this one, in any folder. */
  namesakesOf(path: string): string[] {
    return [...(this.byEnding.get(endingsOf(path).at(-1) ?? "") ?? [])];
  }

  private find(name: string, folder: string): string | null {
    if (/^\.\.?\//.test(name)) return this.exact(withoutDots(folder + name));
    if (name.startsWith("/")) return this.exact(name.slice(1));
    return this.exact(name) ?? this.exact(folder + name) ?? this.shortestWith(keyOf(name));
  }

  private exact(path: string): string | null {
    const paths = this.byPath.get(keyOf(path));
    return paths ? (paths.has(path) ? path : shortestOf(paths)) : null;
  }

  private shortestWith(ending: string): string | null {
    const paths = this.byEnding.get(ending);
    if (!paths) return null;
    const path = this.shortest.get(ending) ?? shortestOf(paths);
    this.shortest.set(ending, path);
    return path;
  }
}

const keyOf = (path: string): string => path.replaceAll("\u00A0", " ").normalize().toLowerCase();

function endingsOf(path: string): string[] {
  const segments = keyOf(path).split("/");
  return segments.map((_, index) => segments.slice(index).join("/"));
}

/** Obsidian's ties are unstable. Ours go by code unit, so that listing order does not matter. */
const shortestOf = (paths: ReadonlySet<string>): string =>
  [...paths].reduce((best, path) =>
    path.length < best.length || (path.length === best.length && path < best) ? path : best,
  );

/** A `..` that would leave the vault stays, and so matches no file. */
function withoutDots(path: string): string {
  const segments: string[] = [];
  for (const segment of path.split("/")) {
    if (segment === ".." && (segments.at(-1) ?? "..") !== "..") segments.pop();
    else if (segment !== ".") segments.push(segment);
  }
  return segments.join("/");
}

export function addTo<Item>(index: Map<string, Set<Item>>, key: string, item: Item): void {
  index.set(key, (index.get(key) ?? new Set<Item>()).add(item));
}

function removeFrom(index: Map<string, Set<string>>, key: string, path: string): void {
  const paths = index.get(key);
  if (paths?.delete(path) && paths.size === 0) index.delete(key);
}
