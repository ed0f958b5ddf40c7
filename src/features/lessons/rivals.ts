import * as z from "zod";
import type { Razor } from "../../core/engine/razor";
import { replyOf } from "../../core/models/reply-schema";
import { nameToShow, withoutComments } from "../../core/notes/hidden-text";
import { estimateTokens } from "../../core/notes/token-estimate";
import { bytesIn } from "../../core/ports/bytes";
import { languageName } from "../../core/ports/language-tag";
import { best } from "../../core/ports/lists";
import type { TaskContext } from "../../core/queue/task-handler";
import { textRanker } from "../../core/search/rank-texts";
import { hashJson } from "../../core/storage/hash";
import type { Relation } from "./draft";
import { lessonBrief, type LessonGist } from "./lesson-note";
import { PROMPTS } from "./prompts";

/** A lesson, and the notes that its text comes from. A draft has no note of its own yet. */
export type SourcedLesson = LessonGist & Readonly<{ from: readonly string[] }>;

/** How many lessons one call reads in full, or screens for. No more than this need no screening. */
const IN_FULL = 5;
/** The most triggers in one call, in bytes. A small context takes as many as it has tokens. */
export const SCREEN_BYTES = 12_000;
/** From one batch of triggers, so that a model which picks all cannot multiply the cost. */
const MOST_PICKED = 10;
const REPLY_TOKENS = 1_500;

/** Consecutive items whose sizes fit `room`. One that is larger goes alone. */
function batchesOf<T>(
  items: readonly T[],
  room: number,
  sizeOf: (item: T) => number = () => 1,
): T[][] {
  const batches: T[][] = [];
  let left = -1;
  for (const item of items) {
    const size = sizeOf(item);
    if (size > left) {
      batches.push([]);
      left = room;
    }
    batches.at(-1)?.push(item);
    left -= size;
  }
  return batches;
}

/** On one line. Its comments go first, since one that is left open would hide the lines after it. */
const triggerOf = ({ path, whenToLoad }: LessonGist): string =>
  `${nameToShow(path)}: ${withoutComments(whenToLoad).replace(/\s+/g, " ").trim()}`;

/** A guess at what screening for so many new lessons reads. The calls' own text adds about a fifth. */
export const screeningTokens = (fresh: number, known: readonly LessonGist[]): number =>
  known.length <= IN_FULL
    ? 0
    : Math.ceil(fresh / IN_FULL) *
      (400 + Math.round(1.2 * estimateTokens(known.map(triggerOf).join("\n"))));

const labelled = <Item, Value>(
  label: string,
  items: readonly Item[],
  valueOf: (item: Item) => Value,
): Record<string, Value> =>
  Object.fromEntries(items.map((item, place) => [`${label}_${place + 1}`, valueOf(item)]));

/** What a question says of its notes. We picked the other lessons, and the user the new ones. */
function notesOf(
  fresh: readonly SourcedLesson[],
  others: readonly SourcedLesson[],
): { notes: string[]; picked: string[] } {
  const picked = others.flatMap(({ from }) => from);
  return { notes: [...fresh.flatMap(({ from }) => from), ...picked], picked };
}

/** For each new lesson, those of one batch that a model picks by their triggers. */
async function screen(
  razor: Razor,
  context: TaskContext,
  fresh: readonly SourcedLesson[],
  batch: readonly SourcedLesson[],
): Promise<SourcedLesson[][]> {
  const data = {
    lessons: batch.map((lesson, place) => `${place + 1}. ${triggerOf(lesson)}`).join("\n"),
    ...labelled("new", fresh, lessonBrief),
  };
  const numbers = z.array(z.int().min(1).max(batch.length)).meta({ maxItems: MOST_PICKED });
  const reply = await razor.ask(context, {
    prompt: PROMPTS.lessonScreen,
    step: `screening of ${hashJson(data)}`,
    variables: {},
    data,
    ...notesOf(fresh, batch),
    ...replyOf(z.object(labelled("new", fresh, () => numbers))),
    maxOutputTokens: REPLY_TOKENS,
  });
  return fresh.map((_, place) =>
    (reply[`new_${place + 1}`] ?? [])
      .slice(0, MOST_PICKED)
      .flatMap((number) => batch[number - 1] ?? []),
  );
}

/**
 * For each new lesson, the known ones to read in full: those that a model picks from every trigger,
 * filled up with the closest in words, since a weak model may miss even those.
 */
export async function suspectsFor(
  razor: Razor,
  context: TaskContext,
  fresh: readonly SourcedLesson[],
  known: readonly SourcedLesson[],
): Promise<SourcedLesson[][]> {
  if (known.length <= IN_FULL) return fresh.map(() => [...known]);
  const { contextTokens } = razor.providers.profileFor(context.task.taskType);
  const room = Math.min(SCREEN_BYTES, contextTokens);
  // Each line has its number too.
  const batches = batchesOf(known, room, (lesson) => bytesIn(triggerOf(lesson)) + 6);
  const picks = new Map(fresh.map((lesson) => [lesson, new Set<SourcedLesson>()]));
  for (const some of batchesOf(fresh, IN_FULL)) {
    for (const batch of batches) {
      const picked = await screen(razor, context, some, batch);
      for (const [place, lesson] of some.entries())
        for (const other of picked[place] ?? []) picks.get(lesson)?.add(other);
    }
  }
  const rank = textRanker(known.map((lesson) => `${triggerOf(lesson)} ${lessonBrief(lesson)}`));
  return [...picks].map(([lesson, picked]) => {
    const scores = rank(`${triggerOf(lesson)} ${lesson.fix}`);
    const count = Math.min(IN_FULL, scores.filter((score) => score > 0).length);
    const calls = Math.ceil((picked.size + 1) / IN_FULL);
    return [...new Set([...picked, ...best(known, scores, count)])].slice(0, calls * IN_FULL);
  });
}

const comparisonSchema = z.object({
  reason: z.string().meta({ maxLength: 200, description: "One sentence." }),
  relation: z.enum(["unrelated", "duplicate", "contradicts"]),
});

async function compare(
  razor: Razor,
  context: TaskContext,
  lesson: SourcedLesson,
  others: readonly SourcedLesson[],
): Promise<Omit<Relation, "resolution">[]> {
  const data = { ...labelled("lesson", others, lessonBrief), "new lesson": lessonBrief(lesson) };
  const comparisons = await razor.ask(context, {
    prompt: PROMPTS.lessonConflict,
    step: `conflicts in ${hashJson(data)}`,
    variables: { language: languageName(razor.noteLanguage) },
    data,
    ...notesOf([lesson], others),
    ...replyOf(z.object(labelled("lesson", others, () => comparisonSchema))),
    mayLeaveOut: true,
    maxOutputTokens: REPLY_TOKENS,
  });
  return others.flatMap(({ path }, place) => {
    const { relation: kind = "unrelated", reason = "" } = comparisons[`lesson_${place + 1}`] ?? {};
    return kind === "unrelated" ? [] : { path, kind, reason };
  });
}

/** Which of some lessons a new one repeats or contradicts, with what to do about each. */
export async function relationsOf(
  razor: Razor,
  context: TaskContext,
  lesson: SourcedLesson,
  suspects: readonly SourcedLesson[],
): Promise<Relation[]> {
  const found: Omit<Relation, "resolution">[] = [];
  for (const some of batchesOf(suspects, IN_FULL))
    found.push(...(await compare(razor, context, lesson, some)));
  const home = found.find(({ kind }) => kind === "duplicate");
  return found.map((one) => ({
    ...one,
    resolution: one === home ? "merge" : one.kind === "contradicts" ? "replace" : "keep",
  }));
}
