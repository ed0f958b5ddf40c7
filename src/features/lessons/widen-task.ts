import * as z from "zod";
import { fileChanges } from "../../core/changes/change-set";
import type { Razor } from "../../core/engine/razor";
import { replyOf } from "../../core/models/reply-schema";
import { nameKey } from "../../core/notes/names";
import type { FileEdit } from "../../core/ports/vault";
import type { TaskContext, TaskHandler } from "../../core/queue/task-handler";
import { hashJson } from "../../core/storage/hash";
import { lessonBrief, readLesson, withSubjects, type Lesson } from "./lesson-note";
import { PROMPTS } from "./prompts";
import { readTrigger } from "./trigger";

export const LESSON_WIDEN = "LessonWiden";

const payloadSchema = z.object({ paths: z.array(z.string()).readonly() });

/** A draft, or a lesson that was widened, mostly lists at least this many subjects. */
const FEW = 6;
const MOST_ADDED = 20;
const REPLY_TOKENS = 1_000;

/** Whether it is about a subject, and names that in so few ways that many notes on it will use none. */
export function isNarrow({ isActive, whenToLoad }: Lesson): boolean {
  const { activities, phrases } = readTrigger(whenToLoad);
  return isActive && activities === null && phrases.length < FEW;
}

const replySchema = z.object({
  words: z.array(z.string().trim().meta({ maxLength: 40 })).meta({ maxItems: MOST_ADDED }),
});

/** A call for each lesson, so that none takes in words of a more private one. */
async function widened(razor: Razor, context: TaskContext, path: string): Promise<FileEdit[]> {
  const before = await razor.vault.read(path);
  const lesson = before === null ? null : readLesson(path, before);
  if (before === null || !lesson) return [];
  const data = { lesson: lessonBrief(lesson) };
  const { words } = await razor.ask(context, {
    prompt: PROMPTS.lessonWiden,
    step: `subjects of ${hashJson(data)}`,
    variables: {},
    data,
    notes: [path],
    picked: [path],
    ...replyOf(replySchema),
    maxOutputTokens: REPLY_TOKENS,
  });
  const known = new Set(["", ...readTrigger(lesson.whenToLoad).phrases.map(nameKey)]);
  const added = [...new Set(words)].filter((word) => !known.has(nameKey(word)));
  if (added.length === 0) return [];
  return [{ path, before, after: withSubjects(before, added.slice(0, MOST_ADDED)) }];
}

/** Adds to "When to load" the other words for a lesson's subject, once the user has reviewed them. */
export const widenTask = (razor: Razor): TaskHandler<z.output<typeof payloadSchema>> => ({
  taskType: LESSON_WIDEN,
  payload: payloadSchema,
  needs: ["chat"],
  largestCall: { prompt: PROMPTS.lessonWiden, extra: 3_000, reply: REPLY_TOKENS, skims: true },
  sends: ({ paths }) => Promise.resolve(paths),

  workload(_, payload) {
    const count = payload?.paths.length ?? 1;
    return { inputTokens: 500 * count, outputTokens: 100 * count };
  },

  async run({ paths }, context) {
    const edits: FileEdit[] = [];
    for (const path of paths) edits.push(...(await widened(razor, context, path)));
    const review = edits[0] && { path: edits[0].path, showsAll: true };
    return { changes: fileChanges(...edits), review };
  },
});
