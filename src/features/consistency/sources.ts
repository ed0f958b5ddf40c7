import * as z from "zod";
import type { Razor } from "../../core/engine/razor";
import { scanLinks } from "../../core/notes/links";
import { noteNameOf } from "../../core/notes/names";
import type { NoteIndex } from "../../core/notes/note-index";
import { startOf } from "../../core/notes/note-openings";
import { plainText } from "../../core/notes/sentences";
import { best } from "../../core/ports/lists";
import { ProblemError, problemOf } from "../../core/ports/problem";
import type { ContextChoice } from "../../core/queue/context-choice";
import { bodyOf, confirmedPrinciples, entriesFor, ownText, type NamedText } from "./guide-notes";
import { CONSISTENCY_CHECK, type CheckId, type CheckWarning } from "./report";

const MOST_RELATED = 8;
const MOST_NEIGHBOURS = 3;
const OPENING_CHARACTERS = 400;
/** Of the best score, which is mostly the note's own. Below it, two notes share only a stray word. */
const LEAST_SHARE = 0.05;

/** What a note is compared with: its map entry, the confirmed principles, or a whole related note. */
export type CheckSource = NamedText & Readonly<{ check: CheckId; isNamed?: boolean }>;

/** Why a check has less to compare than it should. */
export type Gap = Readonly<{ check: CheckId; warning: CheckWarning }>;

export type CheckMaterial = Readonly<{ sources: readonly CheckSource[]; gaps: readonly Gap[] }>;

export const sourceChoiceSchema = z.object({
  /** The note to check. */
  path: z.string(),
  /** Left out for the one in the settings. */
  map: z.string().optional(),
  principles: z.string().optional(),
  related: z.array(z.string()).readonly(),
  /** The user chose `related`. */
  namesRelated: z.boolean().optional(),
});

/** The map and principles notes of the settings. Null for one that does not exist. */
export function guidePaths(
  { settings }: Razor,
  index: NoteIndex,
): Record<"map" | "principles", string | null> {
  const { mapNote, principlesNote } = settings.current.consistency;
  const find = (name: string): string | null => index.links.resolve(`${name}.md`, "");
  return { map: find(mapNote), principles: find(principlesNote) };
}

/**
 * What searches for a note's names and for its opening find. They are two, since an opening would drown
 * a name. By words, so that a preview sends nothing.
 */
async function neighboursOf({ catalog, search }: Razor, path: string): Promise<string[]> {
  const index = await catalog.index();
  const { title = "", aliases = [], node } = index.at(path) ?? {};
  const names = [noteNameOf(path), title, ...aliases].join("\n");
  const opening = plainText(startOf(bodyOf(await catalog.textAt(path)), OPENING_CHARACTERS));
  const shares = new Map<string, number>();
  for (const query of [names, [names, node?.definition, opening].join("\n")]) {
    const hits = await search.find(query, { limit: MOST_RELATED + 1, byWordsOnly: true });
    const floor = LEAST_SHARE * (hits[0]?.score ?? 0);
    const others = hits.filter((hit) => hit.path !== path && hit.score >= floor);
    // Of the best other note: the note's own score far outdoes the rest in one search, and not in the other.
    for (const hit of others)
      shares.set(hit.path, (shares.get(hit.path) ?? 0) + hit.score / (others[0] ?? hit).score);
  }
  return best([...shares.keys()], [...shares.values()], shares.size);
}

/** The parents, links and nearest neighbours of some notes, of those that the model may see. */
export async function relatedTo(
  razor: Razor,
  paths: readonly string[],
  choice?: ContextChoice,
): Promise<string[]> {
  const { catalog } = razor;
  const admits = await razor.context.admitter(choice);
  const index = await catalog.index();
  const live = new Set(index.all().map(({ path }) => path));
  const taken = new Set([...paths, ...Object.values(guidePaths(razor, index))]);
  const take = async (candidates: readonly string[], limit: number): Promise<string[]> => {
    const chosen: string[] = [];
    for (const path of candidates) {
      if (chosen.length === limit) break;
      if (taken.has(path) || !live.has(path) || !(await admits(path))) continue;
      if (!(await razor.maySend(CONSISTENCY_CHECK, path))) continue;
      taken.add(path);
      chosen.push(path);
    }
    return chosen;
  };

  const each = async (list: (path: string) => Promise<readonly string[]>): Promise<string[]> =>
    (await Promise.all(paths.map(list))).flat();
  const linked = await each(async (path) => {
    const links = scanLinks(await catalog.textAt(path)).map(({ target }) => target);
    const targets = [...(index.at(path)?.parents ?? []), ...links];
    return targets.flatMap((target) => index.links.resolve(target, path) ?? []);
  });
  const first = await take(linked, MOST_RELATED - MOST_NEIGHBOURS);
  const neighbours = await each((path) => neighboursOf(razor, path));
  const near = await take(neighbours, MOST_NEIGHBOURS);
  return [...first, ...near, ...(await take(linked, MOST_RELATED - first.length - near.length))];
}

/** Reads what there is to compare. `proposed` holds the text of notes that change with this one. */
export async function readSources(
  razor: Razor,
  choice: z.infer<typeof sourceChoiceSchema>,
  proposed: ReadonlyMap<string, string> = new Map(),
): Promise<CheckMaterial> {
  const { catalog, settings } = razor;
  const index = await catalog.index();
  const guides = guidePaths(razor, index);
  const { map = guides.map, principles = guides.principles } = choice;
  const sources: CheckSource[] = [];
  const gaps: Gap[] = [];

  const unset = (kind: "no-map" | "no-principles"): CheckWarning | null =>
    settings.current.consistency.warnWhenUnset ? { kind } : null;
  /** `extract` gives the text to compare, or why there is none. */
  const add = async (
    check: CheckId,
    path: string,
    extract: (text: string) => string | CheckWarning | null,
  ): Promise<void> => {
    if (path === choice.path) return;
    const isNamed = check !== "CV-3" || choice.namesRelated;
    let found: string | CheckWarning | null;
    try {
      found = extract(ownText(proposed.get(path) ?? (await catalog.textAt(path))));
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      found = { kind: "not-run", problem: problemOf(error) };
    }
    if (typeof found !== "string") warn(check, found);
    else if (await razor.maySend(CONSISTENCY_CHECK, path, isNamed))
      sources.push({ check, path, isNamed, text: found });
    else warn(check, { kind: "withheld", path });
  };
  const warn = (check: CheckId, warning: CheckWarning | null): void => {
    if (warning) gaps.push({ check, warning });
  };

  if (map === null) warn("CV-1", unset("no-map"));
  else {
    await add("CV-1", map, (text) => {
      const entries = entriesFor(choice.path, { path: map, text }, index.links);
      if (entries.length === 0) return { kind: "not-listed", path: map };
      // A bare link says nothing that could disagree.
      const lines = entries
        .filter(({ title, summary }) => summary !== "" || title !== noteNameOf(choice.path))
        .map(({ title, summary }) => [title, summary].filter(Boolean).join(": "));
      return lines.join("\n") || null;
    });
  }
  if (principles === null) warn("CV-2", unset("no-principles"));
  else {
    await add(
      "CV-2",
      principles,
      (text) => confirmedPrinciples(text).join("\n") || unset("no-principles"),
    );
  }
  const related = choice.related.filter((path) => path !== choice.path);
  if (related.length === 0) warn("CV-3", { kind: "no-related" });
  for (const path of related) await add("CV-3", path, (text) => (text.trim() ? text : null));
  return { sources, gaps };
}
