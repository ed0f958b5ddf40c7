import type { Razor } from "../../core/engine/razor";
import { passageReader } from "../../core/engine/vault-passages";
import { allNamesOf } from "../../core/notes/concept-names";
import { estimateTokens } from "../../core/notes/token-estimate";
import { wordsIn } from "../../core/notes/wording";
import { bytesIn } from "../../core/ports/bytes";
import type { ContextChoice } from "../../core/queue/context-choice";
import type { NotePassage } from "../../core/search/passages";
import type { FindOptions } from "../../core/search/vault-search";
import { within } from "./finding";

export const ANSWER = "Answer";

/** An explanation often runs over several paragraphs, and a comparison over two notes. */
const NOTES = 6;
const PER_NOTE = 8;
const PASSAGE_BYTES = 24_000;
/** Some of the best notes may be Drafts, with nothing to quote. */
const NOTES_TRIED = 3 * NOTES;

/** The instruction and the schema. */
const PROMPT_TOKENS = 1_000;
/** The tags, and the note's name, around one passage. */
const FRAME_TOKENS = 60;

export const REPLY_TOKENS = 3_000;
export const MOST_PASSAGES = NOTES * PER_NOTE;
/** The most that passages and the schema add to a prompt. */
export const MOST_BYTES = PASSAGE_BYTES + 4 * FRAME_TOKENS * MOST_PASSAGES + 2_000;

export interface AnswerEvidence {
  /** The notes of the passages, the best first. */
  readonly paths: string[];
  /** Each note's together, and in its own order. */
  readonly passages: readonly NotePassage[];
  /** The best notes that gave none, because a model wrote them and they cite nothing. */
  readonly drafts: string[];
  /** The whole prompt. None without a passage, since no call is made then. */
  readonly promptTokens: number;
}

/** The passages that bear most on a question, as far as the model's context goes. */
export async function evidenceFor(
  razor: Razor,
  asked: Readonly<{ question: string; folder: string; context?: ContextChoice }>,
  options: Pick<FindOptions, "byWordsOnly" | "signal">,
): Promise<AnswerEvidence> {
  const { question, folder, context } = asked;
  const choice = { without: context?.without };
  const reader = await passageReader(razor, { taskType: ANSWER, choice });
  const found = await reader.find({
    ...{ query: question, queryFrom: [], ...options },
    ...{ notes: NOTES_TRIED, perNote: PER_NOTE, bytes: Infinity },
    within: await within(razor, folder),
    pdfs: "all",
  });
  const givers = new Set(found.passages.map(({ path }) => path));
  const index = await razor.catalog.index();
  const wording = ` ${wordsIn(question).join(" ")} `;
  const isNamed = (path: string): boolean =>
    allNamesOf(index.at(path) ?? { path, title: "", aliases: [] }).some(
      (name) => wordsIn(name).length > 1 && wording.includes(` ${wordsIn(name).join(" ")} `),
    );
  // A short note on the very thing that is asked about can rank below long ones that mention it.
  const named = [...givers].filter(isNamed).slice(0, NOTES / 2);
  const best = [...new Set([...named, ...givers])].slice(0, NOTES);

  const { contextTokens } = razor.providers.profileFor(ANSWER);
  const room = contextTokens - Math.min(REPLY_TOKENS, contextTokens / 4);
  const passages: NotePassage[] = [];
  let [tokens, bytes] = [PROMPT_TOKENS + estimateTokens(question), 0];
  const ofNotes = (paths: readonly string[]): NotePassage[] =>
    found.passages.filter(({ path }) => paths.includes(path));
  for (const passage of new Set([...ofNotes(named), ...ofNotes(best)])) {
    const [moreTokens, moreBytes] = [
      estimateTokens(passage.text) + FRAME_TOKENS,
      bytesIn(passage.text),
    ];
    // The first goes in any case, so that a context that is too small is told, and not taken for silence.
    const fits = tokens + moreTokens <= room && bytes + moreBytes <= PASSAGE_BYTES;
    if (!fits && passages.length > 0) continue;
    passages.push(passage);
    [tokens, bytes] = [tokens + moreTokens, bytes + moreBytes];
  }
  passages.sort((a, b) => best.indexOf(a.path) - best.indexOf(b.path) || a.start - b.start);

  const isDraft = (path: string): boolean => index.at(path)?.node?.nodeState === "Draft";
  return {
    paths: [...new Set(passages.map(({ path }) => path))],
    passages,
    drafts: found.paths.slice(0, NOTES).filter((path) => !givers.has(path) && isDraft(path)),
    promptTokens: passages.length > 0 ? tokens : 0,
  };
}
