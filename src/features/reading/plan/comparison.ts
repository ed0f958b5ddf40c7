// Asks whether the notes that a part's concepts may have are theirs, and say already what it does.
import * as z from "zod";
import type { Razor } from "../../../core/engine/razor";
import { passageReader, whileSendable } from "../../../core/engine/vault-passages";
import { mentionCounter, passagesNear } from "../../../core/evidence/focus";
import { replyOf } from "../../../core/models/reply-schema";
import { FOOTNOTE_MARK } from "../../../core/notes/attachments";
import { nameToShow } from "../../../core/notes/hidden-text";
import { tidyName } from "../../../core/notes/names";
import { nodeInText } from "../../../core/notes/node";
import { startOf } from "../../../core/notes/note-openings";
import { noteSentences } from "../../../core/notes/sentences";
import { refersBack } from "../../../core/notes/statements";
import { bytesIn } from "../../../core/ports/bytes";
import { languageName } from "../../../core/ports/language-tag";
import { onProblem } from "../../../core/ports/problem";
import type { ContextChoice } from "../../../core/queue/context-choice";
import type { TaskContext } from "../../../core/queue/task-handler";
import { passagesOf } from "../../../core/search/passages";
import { hashJson } from "../../../core/storage/hash";
import { sourceMaterial } from "../intake";
import { PROMPTS } from "../prompts";
import { candidateFinder } from "./candidates";
import type { ConceptMention } from "./findings";
import { comparisonsIn, keyOfComparison, outcomesIn, RELATIONS, saveComparisons } from "./memory";
import type { OpenSource } from "./open-source";
import { inParts, partBytes, SOURCE_READING } from "./parts";

const SOURCE_BYTES = 2_400;
export const NOTE_BYTES = 2_400;
const DEFINITION_CHARACTERS = 300;
/** A part's concepts are compared with at most so many notes. The rest count as having something to add. */
export const MOST_COMPARED = 30;
/** The labels and tags around the two sides of a pair. */
const FRAME_BYTES = 160;

/** A mention, and a note that it has not been compared with. */
export type MentionPair = Readonly<{
  key: string;
  mention: ConceptMention;
  path: string;
  note: string;
}>;

/** Tells which notes may be shown beside a source. None may where passages are not to be sent. */
export async function noteAdmitter(
  razor: Razor,
  source: string,
  choice: ContextChoice,
): Promise<(path: string) => Promise<boolean>> {
  const { context, providers, privacy } = razor;
  if (context.modeFor(choice) !== "passages" || providers.profileFor(SOURCE_READING).excerptsOnly)
    return () => Promise.resolve(false);
  const isPassedOn = await privacy.allows(source, false, true);
  const reader = await passageReader(razor, { taskType: SOURCE_READING, choice, isPassedOn });
  return async (path) => path !== source && reader.mayRead(path);
}

/** Gives what is left to compare of any part of `all`. A mention that the user has been offered is not. */
export async function comparer(
  razor: Razor,
  source: string,
  all: readonly ConceptMention[],
  choice: ContextChoice,
): Promise<(mentions: readonly ConceptMention[]) => Promise<MentionPair[]>> {
  const [outcomeOf, comparisonOf] = [await outcomesIn(razor), await comparisonsIn(razor)];
  const isOpen = (mention: ConceptMention): boolean => !outcomeOf(mention.key);
  const candidatesOf = await candidateFinder(razor, all.filter(isOpen));
  const admits = await noteAdmitter(razor, source, choice);
  return async (mentions) => {
    const pairs: MentionPair[] = [];
    for (const mention of mentions.filter(isOpen)) {
      for (const { path } of candidatesOf(mention)) {
        if (pairs.length === MOST_COMPARED || !(await admits(path))) continue;
        const note = await razor.catalog.textAt(path).catch(onProblem(null));
        if (note !== null) pairs.push({ key: keyOfComparison(mention, note), mention, path, note });
      }
    }
    return pairs.filter(({ key }) => !comparisonOf(key));
  };
}

/** Its definition, and the passages that bear most on what the source says. */
function noteSide({ path, note }: MentionPair, said: string): string {
  const shown = passagesNear(passagesOf(path, note), said, NOTE_BYTES).map(({ text }) => text);
  const definition = startOf(nodeInText(path, note)?.definition ?? "", DEFINITION_CHARACTERS);
  return [`Title: ${nameToShow(path)}`, definition, ...shown].filter(Boolean).join("\n\n");
}

/** Each sentence that names the concept or stands under its heading, with those that go on about it. Links stay, so that they can be withheld. */
function sourceSide(
  { mention }: MentionPair,
  { passages }: OpenSource,
  keys: readonly string[],
): Readonly<{ text: string; isCut: boolean }> {
  const { name, term, aliases, definition, passage } = mention;
  const mentionsIn = mentionCounter([name, term, ...aliases]);
  const said = [...new Set([passage, ...keys])].flatMap((key) => {
    const { heading = null, text = "" } = passages.get(key) ?? {};
    const isUnderIt = mentionsIn(heading ?? "") > 0;
    let isOnIt = false;
    return noteSentences(`\n${text}`).flatMap((one) => {
      isOnIt = isUnderIt || mentionsIn(one.text) > 0 || (isOnIt && refersBack(one.text));
      return isOnIt ? one.text.replace(FOOTNOTE_MARK, "") : [];
    });
  });
  let room = SOURCE_BYTES;
  const shown = said.filter((sentence) => (room -= bytesIn(sentence)) >= 0);
  const lines = [`Concept: ${name}`, ...(shown.length > 0 ? shown : [definition])];
  return { text: lines.join("\n"), isCut: shown.length < said.length };
}

const replySchema = z.object({
  pairs: z.array(
    z.object({
      pair: z.int().describe("Its number."),
      relation: z.enum(RELATIONS),
      name: z.string().overwrite(tidyName).catch("").meta({
        maxLength: 80,
        description:
          "With other, a title for the source's concept that tells it from the note's, such as \"Vein (botany)\". Else empty.",
      }),
    }),
  ),
});

type ShownPair = MentionPair &
  Readonly<{ sides: readonly [source: string, note: string]; isCut: boolean }>;

async function compareBatch(
  razor: Razor,
  context: TaskContext,
  source: OpenSource,
  pairs: readonly ShownPair[],
): Promise<void> {
  const data = pairs.flatMap(({ sides: [said, note] }, at): [string, string][] => [
    [`source ${at + 1}`, said],
    [`note ${at + 1}`, note],
  ]);
  const paths = pairs.map(({ path }) => path);
  const material = await sourceMaterial(razor, source.ref);
  const reply = await razor.ask(context, {
    prompt: PROMPTS["reading-comparison"],
    step: `comparison of ${hashJson(pairs.map(({ key }) => key))}`,
    variables: { language: languageName(source.language) },
    data: Object.fromEntries(data),
    ...material,
    notes: [...material.notes, ...paths],
    picked: paths,
    ...replyOf(replySchema),
    maxOutputTokens: 1_500,
  });
  await saveComparisons(
    razor,
    pairs.map(({ key, isCut }, at) => {
      // One that the model passed over is put to the user, and not asked about for ever.
      const { relation = "adds", name = "" } =
        reply.pairs.find(({ pair }) => pair === at + 1) ?? {};
      // What was not shown may be what the note lacks.
      return [key, { relation: isCut && relation === "covered" ? "adds" : relation, name }];
    }),
  );
}

/** Compares the mentions in the passages with these `keys`, and saves the answers. */
export async function compareWithNotes(
  razor: Razor,
  context: TaskContext,
  source: OpenSource,
  { keys, mentions }: Readonly<{ keys: readonly string[]; mentions: readonly ConceptMention[] }>,
  choice: ContextChoice,
): Promise<void> {
  const shown = (pair: MentionPair): ShownPair => {
    const { text, isCut } = sourceSide(pair, source, keys);
    return { ...pair, isCut, sides: [text, noteSide(pair, text)] };
  };
  const sizeOf = ({ sides }: ShownPair): number => bytesIn(sides.join("")) + FRAME_BYTES;
  await whileSendable(
    async () => {
      const pairsOf = await comparer(razor, source.ref.path, mentions, choice);
      const pairs = await pairsOf(mentions);
      return { pairs, paths: pairs.map(({ path }) => path) };
    },
    async ({ pairs }) => {
      for (const batch of inParts(pairs.map(shown), sizeOf, partBytes(razor)))
        await compareBatch(razor, context, source, batch);
    },
  );
}
