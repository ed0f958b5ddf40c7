import type { NoteCatalog } from "../notes/catalog";
import { bodyStartOf } from "../notes/frontmatter";
import { isInside } from "../ports/vault";
import type { ScoredPair } from "../similarity/clusters";
import { hashJson } from "../storage/hash";
import { locate, memberOf } from "./members";
import type { DuplicateParts } from "./parts";
import type { Ruling } from "./ruling";

async function bodyHashOf(catalog: NoteCatalog, path: string): Promise<string> {
  const text = await catalog.textAt(path).catch(() => "");
  return hashJson(text.slice(bodyStartOf(text)).replace(/\s+/g, " ").trim()).slice(0, 16);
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

/** Tells which of `pairs` the user has ruled distinct, following the notes where they have moved. */
export async function distinctnessOf(
  { catalog, settings }: DuplicateParts,
  pairs: readonly Pick<ScoredPair, "a" | "b">[],
): Promise<(a: string, b: string) => boolean> {
  const index = await catalog.index();
  const rulings = Object.values(settings().distinctRulings);
  const rulingsByPath = new Map<string, Set<Ruling>>();

  for (const ruling of rulings) {
    if (!("notes" in ruling)) continue;
    const found = new Set(ruling.notes.flatMap((note) => locate(note, index) ?? []));
    const lost = ruling.notes.filter((note) => locate(note, index) === null);
    // A note that moved or was renamed is among those that now resemble the rest.
    const partners =
      lost.length === 0
        ? []
        : pairs.flatMap(({ a, b }) => (found.has(a) ? [b] : found.has(b) ? [a] : []));
    for (const path of partners) {
      const bodyHash = await bodyHashOf(catalog, path);
      if (lost.some((note) => note.bodyHash === bodyHash)) found.add(path);
    }
    for (const path of found)
      rulingsByPath.set(path, (rulingsByPath.get(path) ?? new Set<Ruling>()).add(ruling));
  }

  const folderRules = rulings.flatMap((ruling) => ("folders" in ruling ? [ruling.folders] : []));
  return (a, b) =>
    [...(rulingsByPath.get(a) ?? [])].some((ruling) => rulingsByPath.get(b)?.has(ruling)) ||
    folderRules.some(
      ([x, y]) => (isInside(a, x) && isInside(b, y)) || (isInside(a, y) && isInside(b, x)),
    );
}
