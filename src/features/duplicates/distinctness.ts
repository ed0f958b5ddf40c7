import type { Razor } from "../../core/engine/razor";
import type { NoteCatalog } from "../../core/notes/catalog";
import { bodyOf } from "../../core/notes/frontmatter";
import { append, groupBy } from "../../core/ports/lists";
import { onProblem } from "../../core/ports/problem";
import { fileNameOf, isInside } from "../../core/ports/vault";
import type { ScoredPair } from "../../core/similarity/clusters";
import { hashJson } from "../../core/storage/hash";
import { locate, memberOf } from "./members";
import type { Ruling } from "./ruling";

async function bodyHashOf(catalog: NoteCatalog, path: string): Promise<string> {
  const text = await catalog.textAt(path).catch(() => "");
  return hashJson(bodyOf(text).replace(/\s+/g, " ").trim()).slice(0, 16);
}

export async function rulingOn(catalog: NoteCatalog, paths: readonly string[]): Promise<Ruling> {
  const notes = [];
  for (const path of paths)
    notes.push({
      ...memberOf(await catalog.find(path)),
      bodyHash: await bodyHashOf(catalog, path),
    });
  return { notes };
}

type Pair = Pick<ScoredPair, "a" | "b">;

/** An empty folder is the whole vault. */
const liesIn = (path: string, folder: string): boolean => folder === "" || isInside(path, folder);

/**
 * Finds a ruling's notes where they are now. One with no id is known by its text, and sought among
 * `pairs`: it has kept its name, or it still resembles the rest. If its text has changed too, its file is followed.
 */
export async function rulingFollower(
  catalog: NoteCatalog,
  pairs: readonly Pair[],
): Promise<(ruling: Ruling) => Promise<Set<string>>> {
  const index = await catalog.index();
  const partners = new Map<string, string[]>();
  for (const { a, b } of pairs) {
    append(partners, a, b);
    append(partners, b, a);
  }
  const namesakes = groupBy([...partners.keys()], fileNameOf);

  return async (ruling) => {
    const notes = "notes" in ruling ? ruling.notes : [];
    const found = new Set(notes.flatMap((note) => locate(note, index) ?? []));
    const lost = notes.filter((note) => locate(note, index) === null);
    if (lost.length === 0) return found;
    const hashes = new Set(lost.map(({ bodyHash }) => bodyHash));
    const candidates = [
      ...lost.flatMap(({ path }) => namesakes.get(fileNameOf(path)) ?? []),
      ...[...found].flatMap((path) => partners.get(path) ?? []),
    ];
    for (const path of new Set(candidates))
      if (hashes.has(await bodyHashOf(catalog, path))) found.add(path);
    // To follow a file takes a look at the whole vault, so it is done only where it could lift a lock.
    if (found.size < notes.length && candidates.some((path) => !found.has(path))) {
      for (const { path } of lost) {
        const now = await catalog.openTracked(path).catch(onProblem(null));
        if (now) found.add(now.path);
      }
    }
    return found;
  };
}

/** Tells which of `pairs` the user has ruled distinct. */
export async function distinctnessOf(
  { catalog, settings }: Razor,
  pairs: readonly Pair[],
  unwritten: readonly Ruling[] = [],
): Promise<(a: string, b: string) => boolean> {
  const rulings = [...Object.values(settings.current.distinctRulings), ...unwritten];
  if (rulings.length === 0) return () => false;
  const follow = await rulingFollower(catalog, pairs);
  const ruledWith = new Map<string, Set<string>[]>();
  for (const ruling of rulings) {
    const paths = await follow(ruling);
    for (const path of paths) append(ruledWith, path, paths);
  }
  const folderRules = rulings.flatMap((ruling) => ("folders" in ruling ? [ruling.folders] : []));
  return (a, b) =>
    (ruledWith.get(a) ?? []).some((paths) => paths.has(b)) ||
    folderRules.some(([x, y]) => (liesIn(a, x) && liesIn(b, y)) || (liesIn(a, y) && liesIn(b, x)));
}
