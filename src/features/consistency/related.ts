import type { Razor } from "../../core/engine/razor";
import { scanLinks } from "../../core/notes/links";
import { noteNameOf } from "../../core/notes/names";
import type { NoteIndex } from "../../core/notes/note-index";
import { startOf } from "../../core/notes/note-openings";
import { plainText } from "../../core/notes/sentences";
import { best } from "../../core/ports/lists";
import { onProblem } from "../../core/ports/problem";
import type { ContextChoice } from "../../core/queue/context-choice";
import { bodyOf } from "./guide-notes";
import { CONSISTENCY_CHECK } from "./report";
import { guidePaths } from "./sources";

const MOST_RELATED = 8;
/** A change is compared with only a few of its candidates, so it can have more: links, and notes that its request finds. */
const FURTHER = { linked: 12, requested: 3 };
/** The places that are kept for notes with no link either way, and the most that such notes take. */
const NEIGHBOURS = { kept: 2, most: 3 };
/** How many hits of each search are looked at. Backlinks are sought among them, so that no check reads the whole vault. */
const HITS = 30;
const OPENING_CHARACTERS = 400;
/** Of the best score, which is mostly the note's own. Below it, two notes share only a stray word. */
const LEAST_SHARE = 0.05;

/** The notes that a text of the note at `path` links to. */
export const linkedFrom = ({ links }: NoteIndex, path: string, text: string): string[] =>
  scanLinks(text).flatMap(({ target }) => links.resolve(target, path) ?? []);

/**
 * What searches for a note's names and for its opening find, each with its closeness: 0 for a stray word.
 * They are two, since an opening would drown a name. By words, so that a preview sends nothing.
 */
async function foundFor({ catalog, search }: Razor, path: string): Promise<Map<string, number>> {
  const index = await catalog.index();
  const { title = "", aliases = [], node } = index.at(path) ?? {};
  const names = [noteNameOf(path), title, ...aliases].join("\n");
  const opening = plainText(startOf(bodyOf(await catalog.textAt(path)), OPENING_CHARACTERS));
  const shares = new Map<string, number>();
  for (const query of [names, [names, node?.definition, opening].join("\n")]) {
    const hits = await search.find(query, { limit: HITS, byWordsOnly: true });
    const floor = LEAST_SHARE * (hits[0]?.score ?? 0);
    const others = hits.filter((hit) => hit.path !== path);
    // Of the best other note: the note's own score far outdoes the rest in one search, and not in the other.
    for (const hit of others) {
      const share = hit.score < floor ? 0 : hit.score / (others[0] ?? hit).score;
      shares.set(hit.path, (shares.get(hit.path) ?? 0) + share);
    }
  }
  return shares;
}

/** The notes that are joined to one by a link, and those that are merely close. Each list has the best first. */
async function surroundingsOf(
  razor: Razor,
  index: NoteIndex,
  path: string,
): Promise<Record<"linked" | "near", string[]>> {
  const linksOf = async (from: string): Promise<Set<string>> =>
    new Set(linkedFrom(index, from, await razor.catalog.textAt(from).catch(onProblem(""))));
  const closeness = await foundFor(razor, path);
  const own = await linksOf(path);
  const back = new Set<string>();
  for (const other of closeness.keys()) if ((await linksOf(other)).has(path)) back.add(other);

  const parents = (index.at(path)?.parents ?? []).flatMap(
    (parent) => index.links.resolve(parent, path) ?? [],
  );
  const merit = (other: string): number =>
    Number(own.has(other)) + Number(back.has(other)) + (closeness.get(other) ?? 0);
  const ranked = (paths: readonly string[]): string[] =>
    best(paths, paths.map(merit), paths.length);
  const isJoined = (other: string): boolean => own.has(other) || back.has(other);
  return {
    linked: [...parents, ...ranked([...new Set([...own, ...back])])],
    near: ranked([...closeness.keys()].filter((other) => !isJoined(other) && merit(other) > 0)),
  };
}

/**
 * The parents, links, backlinks and nearest neighbours of some notes, of those that the model may see.
 * With a `change`, these are the candidates from which its passages will choose.
 */
export async function relatedTo(
  razor: Razor,
  paths: readonly string[],
  change?: Readonly<{ choice: ContextChoice; instruction: string }>,
): Promise<string[]> {
  const admits = await razor.context.admitter(change?.choice);
  const index = await razor.catalog.index();
  const live = new Set(index.all().map(({ path }) => path));
  const taken = new Set([...paths, ...Object.values(guidePaths(razor, index))]);
  const chosen: string[] = [];
  const take = async (candidates: readonly string[], most: number): Promise<void> => {
    const limit = chosen.length + most;
    for (const path of candidates) {
      if (chosen.length === limit) break;
      if (taken.has(path) || !live.has(path) || !(await admits(path))) continue;
      if (!(await razor.maySend(CONSISTENCY_CHECK, path))) continue;
      taken.add(path);
      chosen.push(path);
    }
  };

  const all = await Promise.all(paths.map((path) => surroundingsOf(razor, index, path)));
  const [linked, near] = [all.flatMap((one) => one.linked), all.flatMap((one) => one.near)];
  await take(linked, MOST_RELATED - NEIGHBOURS.kept);
  await take(near, Math.min(NEIGHBOURS.most, MOST_RELATED - chosen.length));
  await take(linked, MOST_RELATED - chosen.length + (change ? FURTHER.linked : 0));
  if (change?.instruction) {
    // Those that are taken already count, so that a request about them adds no stray note.
    const limit = FURTHER.requested;
    const hits = await razor.search.find(change.instruction, { limit, byWordsOnly: true });
    await take(
      hits.map(({ path }) => path),
      limit,
    );
  }
  return chosen;
}
