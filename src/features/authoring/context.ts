import { passageData } from "../../core/engine/ask-citing";
import type { Razor } from "../../core/engine/razor";
import { pathsOf } from "../../core/engine/sources";
import { passageReader, type PassageSearch } from "../../core/engine/vault-passages";
import type { Quotable } from "../../core/evidence/quoting";
import type { ProviderProfile } from "../../core/models/profile";
import { withoutCitations } from "../../core/notes/citation-footnotes";
import { displayNameOf } from "../../core/notes/concept-names";
import { bodyOf } from "../../core/notes/frontmatter";
import { openingNoComment, withoutComments } from "../../core/notes/hidden-text";
import type { NoteEntry } from "../../core/notes/note-index";
import { startOf } from "../../core/notes/note-openings";
import { withoutVerification } from "../../core/notes/verification-section";
import { BYTES_A_TOKEN } from "../../core/notes/token-estimate";
import { bytesIn, firstBytesOf } from "../../core/ports/bytes";
import type { ContextChoice, Lookup } from "../../core/queue/context-choice";
import { targetsIn } from "../../core/similarity/mention-subjects";
import { conceptNotesIn } from "./concept-notes";
import { takesContext } from "./excerpting/small-model";

/** How much of the vault one call is shown. `bytes` holds for the passages together. */
export type ContextSize = Readonly<{ notes: number; perNote: number; bytes: number }>;

/** Enough to tell in which sense the user means a word. */
export const GLIMPSE: ContextSize = { notes: 4, perNote: 1, bytes: 3_000 };
/** Enough to build on. */
export const READING: ContextSize = { notes: 12, perNote: 2, bytes: 12_000 };

const PARENT_BYTES = 4_000;
const MOST_PARENTS = 2;
/** A passage's label, tags and origin, or a note's line in the list. */
const FRAME_BYTES = 220;
/** The passages take about a sixth of a small model's context. */
const BYTES_A_CONTEXT_TOKEN = 0.6;
/** Of a context, how much may go to what mentions the concept, and to the notes on its neighbours. */
const SHARES = { mentions: 0.25, neighbours: 0.5 };
/** What scores far below the best passage only shares a word with the subject. */
const LEAST_SHARE = 0.3;

const mostPassages = ({ notes, perNote }: ContextSize): number => notes * perNote;

/** The most that a context adds to a prompt. */
export const contextBytes = (size: ContextSize, hasParents = false): number =>
  size.bytes + FRAME_BYTES * (size.notes + mostPassages(size)) + (hasParents ? PARENT_BYTES : 0);

export interface Subject {
  /** What to look up: a concept's names and definition, or an instruction. */
  readonly words: readonly string[];
  /** The concept's own names. What mentions it is read first, or its neighbours would crowd that out. */
  readonly names?: readonly string[];
  /** The names of neighbouring concepts. Their notes are read next, even if they share no word with it. */
  readonly related?: readonly string[];
  /** The note that is being written, if its path is known. */
  readonly path?: string;
  readonly parents?: readonly string[];
  /** Notes that are sent anyway. */
  readonly besides?: readonly string[];
  readonly choice: ContextChoice;
}

/** What the vault has on a subject, as far as the user lets a model see it. */
export interface Context {
  /** Every note of which it shows anything, if only the name. */
  readonly paths: readonly string[];
  readonly passages: readonly Quotable[];
  readonly parents: readonly Quotable[];
}

const NO_CONTEXT: Context = { paths: [], passages: [], parents: [] };

/** The share of a size's bytes that a model has room for. */
const scaleFor = ({ contextTokens }: ProviderProfile): number =>
  Math.min(1, (BYTES_A_CONTEXT_TOKEN * contextTokens) / READING.bytes);

/** The tokens to keep free for a context. It does not depend on which passages were found. */
export const roomFor = ({ passages }: Context, profile: ProviderProfile): number =>
  passages.length === 0 ? 0 : (scaleFor(profile) * contextBytes(READING)) / BYTES_A_TOKEN;

/** Sends nothing, so a preview finds the very passages that its task will. */
export async function contextFor(
  razor: Razor,
  taskType: string,
  size: ContextSize,
  { words, names = [], related = [], path: own, parents = [], besides = [], choice }: Subject,
): Promise<Context> {
  const { catalog, context, privacy, providers } = razor;
  const mode = context.modeFor(choice);
  if (mode === "none" || !takesContext(razor, taskType)) return NO_CONTEXT;
  const scale = scaleFor(providers.profileFor(taskType));
  // A note that may go to any model must hold nothing that only a local one may read.
  const isPassedOn = own === undefined || (await privacy.allows(own, false, true));
  const reader = await passageReader(razor, { taskType, choice, isPassedOn });
  const bytes = mode === "passages" ? scale * size.bytes : 0;
  const found: { paths: string[]; passages: Quotable[] } = { paths: [], passages: [] };
  /** Adds what a search finds, in at most this share of the size. */
  const add = async (
    share: number,
    search: Pick<PassageSearch, "query" | "perNote" | "leastShare" | "within">,
  ): Promise<void> => {
    const left = found.passages.reduce((room, { text }) => room - bytesIn(text), bytes);
    const { paths, passages } = await reader.find({
      ...{ ...search, byWordsOnly: true, isProseOnly: true },
      notes: Math.min(size.notes - found.paths.length, Math.floor(share * size.notes)),
      bytes: Math.min(left, share * bytes),
      within: (path) =>
        ![own, ...besides, ...found.paths].includes(path) && (search.within?.(path) ?? true),
    });
    found.paths.push(...paths);
    found.passages.push(...passages);
  };
  const query = withoutComments([...words, ...related].join("\n"));
  if (related.length > 0) {
    const { notesOf } = await conceptNotesIn(razor);
    const named = new Set(pathsOf(related.flatMap((name) => notesOf({ name }))));
    await add(SHARES.mentions, {
      query: names.join("\n"),
      perNote: 1,
      leastShare: 2 * LEAST_SHARE,
    });
    await add(SHARES.neighbours, { query, perNote: 1, within: (path) => named.has(path) });
  }
  await add(1, { query, perNote: size.perNote, leastShare: LEAST_SHARE });

  const shown: Quotable[] = [];
  const wanted = mode === "passages" ? parents.slice(0, MOST_PARENTS) : [];
  for (const path of wanted) {
    if (!(await reader.mayRead(path))) continue;
    const body = bodyOf(withoutCitations(withoutVerification(await catalog.textAt(path))));
    const text = startWithin(body, (scale * PARENT_BYTES) / wanted.length);
    if (text !== "") shown.push({ path, heading: null, page: null, text });
  }
  const paths = [...new Set([...shown.map(({ path }) => path), ...found.paths])];
  return { paths, passages: found.passages, parents: shown };
}

const startWithin = (text: string, bytes: number): string =>
  startOf(text, firstBytesOf(withoutComments(text), bytes).length);

/** For a preview. `later` is the size of a context that can only be guessed at as yet. */
export const lookupIn = ({ paths, passages, parents }: Context, later?: ContextSize): Lookup => ({
  named: paths,
  passages: [...parents, ...passages],
  atMost: later && mostPassages(later),
});

/** The notes whose sense a model can tell from it: those of its passages, and those that these link to. */
export async function notesShown({ catalog }: Razor, context: Context): Promise<NoteEntry[]> {
  const index = await catalog.index();
  const paths = [...context.parents, ...context.passages].flatMap((passage) => [
    passage.path,
    ...targetsIn(passage, index.links),
  ]);
  return [...new Set(paths)].flatMap((path) => index.at(path) ?? []);
}

/** Passages that a model may learn from, and not cite. */
export const backgroundData = (passages: readonly Quotable[]): Record<string, string> =>
  passageData("from the user's notes", passages);

/** One name a line, each once. */
export async function listNames({ catalog }: Razor, paths: readonly string[]): Promise<string> {
  const index = await catalog.index();
  const names = paths.flatMap((path) => index.at(path) ?? []).map(displayNameOf);
  return [...new Set(names)].map((name) => `- ${openingNoComment(name)}`).join("\n");
}
