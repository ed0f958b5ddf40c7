import { GAP } from "../evidence/quotable-text";
import { isLocal } from "../models/profile";
import { citedIn } from "../notes/citation-footnotes";
import { bodyStartOf } from "../notes/frontmatter";
import { findNodes } from "../notes/markdown";
import { nodeInText } from "../notes/node";
import { fieldSectionsOf } from "../notes/parse";
import { noteSentences } from "../notes/sentences";
import { onProblem, problemOf } from "../ports/problem";
import type { ContextChoice } from "../queue/context-choice";
import type { NotePassage } from "../search/passages";
import { rolesIn } from "./note-roles";
import type { Razor } from "./razor";

export interface PassageSearch {
  /** Whose profile is to read them. */
  readonly taskType: string;
  readonly query: string;
  /** How many notes at most, how many passages of each, and how many bytes of UTF-8 in all. */
  readonly notes: number;
  readonly perNote: number;
  readonly bytes: number;
  readonly within?: (path: string) => boolean;
  readonly choice: ContextChoice;
  /** What is made of them will be no secret, so even a local model gets only what any may. */
  readonly isPassedOn?: boolean;
  /** Leaves out what scores below this share of the best. */
  readonly leastShare?: number;
  /** Leaves out passages that are mostly code, which take much room and say little of a concept. */
  readonly isProseOnly?: boolean;
  readonly byWordsOnly?: boolean;
  /** See `FindOptions`. */
  readonly queryFrom?: readonly string[];
  readonly signal?: AbortSignal;
}

export interface FoundPassages {
  /** The notes that were found, best first, whether or not they gave a passage. */
  readonly paths: readonly string[];
  readonly passages: readonly NotePassage[];
}

/** Some of the best notes may turn out to be withheld. */
const SPARE = 2;

export const bytesIn = (text: string): number => new TextEncoder().encode(text).length;

/**
 * Tells which passages of a note a model wrote: a concept's definition and sections, until the user has
 * made it an Evergreen.
 */
export function modelWroteIn(path: string, note: string): (start: number) => boolean {
  const node = nodeInText(path, note);
  if (!node || node.nodeState === "Evergreen") return () => false;
  const ours = [{ start: 0, end: bodyStartOf(note) }, ...fieldSectionsOf(node.nodeType, note)];
  return (at) => ours.some(({ start, end }) => at >= start && at < end);
}

const isMostlyCode = (text: string): boolean =>
  2 * findNodes(text, ["FencedCode"]).reduce((sum, { from, to }) => sum + to - from, 0) >
  text.length;

/** What a model wrote is a source only where it cites one. */
function asSource(passage: NotePassage, note: string): string {
  if (!modelWroteIn(passage.path, note)(passage.start)) return passage.text;
  const sentences = noteSentences(passage.text).map(({ text }) => text);
  return sentences.filter(citedIn(note)).join(`\n\n${GAP}\n\n`);
}

/** The passages of the user's notes that bear most on a query, and that a task's model may be sent. */
export async function sendablePassages(
  razor: Razor,
  { taskType, query, notes, perNote, bytes, within, choice, ...options }: PassageSearch,
): Promise<FoundPassages> {
  const { catalog, privacy, providers, search } = razor;
  const { isPassedOn, leastShare = 0, isProseOnly, byWordsOnly, queryFrom, signal } = options;
  if (notes === 0) return { paths: [], passages: [] };
  const staysLocal = !isPassedOn && isLocal(providers.profileFor(taskType));
  const [roleOf, admits] = [await rolesIn(razor), await razor.context.admitter(choice)];
  const hits = await search.find(query, {
    ...{
      limit: SPARE * notes + (choice?.without?.length ?? 0),
      perNote,
      byWordsOnly,
      queryFrom,
      signal,
    },
    within: (path) => (within?.(path) ?? true) && roleOf(path) === null,
  });

  /** Null for a note that is withheld. */
  const texts = new Map<string, string | null>();
  const paths: string[] = [];
  const passages: NotePassage[] = [];
  let [room, floor] = [bytes, 0];
  for (const { score, ...passage } of hits) {
    const { path } = passage;
    if (score < floor) continue;
    if (!texts.has(path) && paths.length < notes) {
      const mayGo = (await admits(path)) && (await privacy.allows(path, staysLocal));
      texts.set(path, mayGo ? await catalog.textAt(path).catch(onProblem(null)) : null);
      if (texts.get(path) !== null && paths.push(path) === 1) floor = leastShare * score;
    }
    const note = texts.get(path);
    const text = typeof note === "string" ? asSource(passage, note) : "";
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
