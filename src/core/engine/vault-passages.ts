import { GAP } from "../evidence/quotable-text";
import { isLocal } from "../models/profile";
import { citedIn } from "../notes/citation-footnotes";
import { bodyStartOf } from "../notes/frontmatter";
import { findNodes } from "../notes/markdown";
import { nodeInText } from "../notes/node";
import { fieldSectionsOf } from "../notes/parse";
import { splitSections } from "../notes/sections";
import type { TypeRegistry } from "../notes/types/registry";
import { noteSentences } from "../notes/sentences";
import { bytesIn } from "../ports/bytes";
import { lazy } from "../ports/lazy";
import { onProblem, problemOf } from "../ports/problem";
import type { ContextChoice } from "../queue/context-choice";
import type { NotePassage } from "../search/passages";
import { rolesIn } from "./note-roles";
import type { Razor } from "./razor";

export interface Readership {
  /** Whose profile is to read them. */
  readonly taskType: string;
  readonly choice: ContextChoice;
  /** What is made of them will be no secret, so even a local model gets only what any may. */
  readonly isPassedOn?: boolean;
}

export interface PassageSearch {
  readonly query: string;
  /** How many notes at most, how many passages of each, and how many bytes of UTF-8 in all. */
  readonly notes: number;
  readonly perNote: number;
  readonly bytes: number;
  readonly within?: (path: string) => boolean;
  /** Leaves out what scores below this share of the best. */
  readonly leastShare?: number;
  /** Leaves out passages that are mostly code, which take much room and say little of a concept. */
  readonly isProseOnly?: boolean;
  readonly byWordsOnly?: boolean;
  /** See `FindOptions`. */
  readonly pdfs?: "all";
  readonly queryFrom?: readonly string[];
  readonly signal?: AbortSignal;
}

export interface FoundPassages {
  /** The notes that were found, best first, whether or not they gave a passage. */
  readonly paths: readonly string[];
  readonly passages: readonly NotePassage[];
}

export interface PassageReader {
  mayRead(path: string): Promise<boolean>;
  /** The passages of the user's notes that bear most on a query. */
  find(search: PassageSearch): Promise<FoundPassages>;
}

/** Some of the best notes may turn out to be withheld. */
const SPARE = 2;

/**
 * Tells which passages of a note a model wrote: a concept's definition and sections, until the user has
 * made it an Evergreen.
 */
export function modelWroteIn(
  types: TypeRegistry,
  path: string,
  note: string,
): (start: number) => boolean {
  const node = nodeInText(path, note);
  if (!node || node.nodeState === "Evergreen") return () => false;
  const type = types.find(node.nodeType);
  const fields = fieldSectionsOf(type, note);
  // A type that a note defines may have had other sections when this one was written.
  const isInDoubt = !type || (type.note !== null && fields.length > 0);
  const ours = [
    { start: 0, end: bodyStartOf(note) },
    ...(isInDoubt ? splitSections(note) : fields),
  ];
  return (at) => ours.some(({ start, end }) => at >= start && at < end);
}

const isMostlyCode = (text: string): boolean =>
  2 * findNodes(text, ["FencedCode"]).reduce((sum, { from, to }) => sum + to - from, 0) >
  text.length;

/** What a model wrote is a source only where it cites one. */
function asSourceIn(
  types: TypeRegistry,
  path: string,
  note: string,
): (passage: NotePassage) => string {
  const [modelWrote, cited] = [modelWroteIn(types, path, note), lazy(() => citedIn(note))];
  return (passage) => {
    if (!modelWrote(passage.start)) return passage.text;
    const sentences = noteSentences(passage.text).map(({ text }) => text);
    return sentences.filter(cited()).join(`\n\n${GAP}\n\n`);
  };
}

/** Finds only what a task's model may be sent. Make one for each prompt. */
export async function passageReader(
  razor: Razor,
  { taskType, choice, isPassedOn }: Readership,
): Promise<PassageReader> {
  const staysLocal = !isPassedOn && isLocal(razor.providers.profileFor(taskType));
  const [roleOf, admits] = [await rolesIn(razor), await razor.context.admitter(choice)];
  const mayRead = async (path: string): Promise<boolean> =>
    (await admits(path)) && razor.privacy.allows(path, staysLocal);
  const find: PassageReader["find"] = (search) =>
    findPassages(razor, mayRead, {
      ...search,
      limit: SPARE * search.notes + (choice?.without?.length ?? 0),
      within: (path) => (search.within?.(path) ?? true) && [null, "source"].includes(roleOf(path)),
    });
  return { mayRead, find };
}

async function findPassages(
  { catalog, search, types }: Razor,
  mayRead: PassageReader["mayRead"],
  {
    query,
    notes,
    bytes,
    leastShare = 0,
    isProseOnly,
    ...options
  }: PassageSearch & Readonly<{ limit: number }>,
): Promise<FoundPassages> {
  if (notes === 0) return { paths: [], passages: [] };
  const hits = await search.find(query, options);

  /** Null for a note that is withheld. */
  const sources = new Map<string, ReturnType<typeof asSourceIn> | null>();
  const paths: string[] = [];
  const passages: NotePassage[] = [];
  let [room, floor] = [bytes, 0];
  for (const { score, ...passage } of hits) {
    const { path } = passage;
    if (score < floor) continue;
    if (!sources.has(path) && paths.length < notes) {
      const note = (await mayRead(path)) ? await catalog.textAt(path).catch(onProblem(null)) : null;
      sources.set(path, note === null ? null : asSourceIn(types.current, path, note));
      if (note !== null && paths.push(path) === 1) floor = leastShare * score;
    }
    const text = sources.get(path)?.(passage) ?? "";
    if (text === "" || bytesIn(text) > room || (isProseOnly && isMostlyCode(text))) continue;
    room -= bytesIn(text);
    passages.push({ ...passage, text });
  }
  return { paths, passages };
}

/** Runs `use` on what `find` gives, and again if a note that we picked has been withheld meanwhile. */
export async function whileSendable<Found extends Pick<FoundPassages, "paths">, Reply>(
  find: () => Promise<Found>,
  use: (found: Found) => Promise<Reply>,
): Promise<Reply> {
  const refused = new Set<unknown>();
  for (;;) {
    const found = await find();
    try {
      return await use(found);
    } catch (error) {
      const problem = problemOf(error);
      const path = found.paths.find((one) => "path" in problem && problem.path === one);
      if (path === undefined || refused.has(path)) throw error;
      refused.add(path);
    }
  }
}
