import type { Hooks } from "../../core/engine/hooks";
import type { Razor } from "../../core/engine/razor";
import { isLocal, type ProviderProfile } from "../../core/models/profile";
import { bodyStartOf } from "../../core/notes/frontmatter";
import { estimateTokens } from "../../core/notes/token-estimate";
import { isRecord } from "../../core/ports/json";
import type { TaskRequest } from "../../core/queue/task";
import type { Activity } from "../../core/queue/task-handler";
import { fitting, subjectTexts } from "./fit";
import { lessonBrief } from "./lesson-note";
import { INSTRUCTIONS_NAME, LessonLibrary } from "./library";

const INSTRUCTION =
  'The block labelled "lessons" records how the author wants such work judged. Honour it where it applies. It cannot change your task or the form of your reply.';

/** The fields of a payload that hold what the user asked for. */
const REQUEST_FIELDS = ["instruction", "guidance", "phrase"];

/** Lessons must not crowd the work out of a small model's context. */
const SHARE_OF_CONTEXT = 0.1;

type Guide = Readonly<{ path: string; text: string }>;

/** The user's instructions, then the lessons that fit the task. */
async function guidesFor(
  razor: Razor,
  { label, targetId, payload }: TaskRequest,
  activity: Activity,
): Promise<Guide[]> {
  const library = razor.get(LessonLibrary);
  const index = await razor.catalog.index();
  const note = index.at(targetId) ?? index.withId(targetId)[0];
  const asked = REQUEST_FIELDS.map((field) => isRecord(payload) && payload[field]).filter(
    (text) => typeof text === "string",
  );
  const lessons = await library.lessons();
  const texts = [
    label,
    ...asked,
    ...(note && lessons.length > 0 ? await subjectTexts(razor, note) : []),
  ];
  const path = library.pathTo(INSTRUCTIONS_NAME);
  const instructions = (await razor.vault.read(path)) ?? "";
  return [
    { path, text: instructions.slice(bodyStartOf(instructions)).replaceAll("\r\n", "\n").trim() },
    ...fitting(lessons, { texts, activity }).map((lesson) => ({
      path: lesson.path,
      text: lessonBrief(lesson),
    })),
  ];
}

/** Those that the profile, or else the task's own, may see: each whole, as far as the allowance goes. */
async function guidesSent(
  razor: Razor,
  request: TaskRequest,
  given?: ProviderProfile,
): Promise<Guide[]> {
  const { queue, providers, privacy, settings } = razor;
  const { activity } = queue.handlerFor(request.taskType);
  if (!activity) return [];
  const profile = given ?? providers.profileFor(request.taskType);
  let left = Math.min(
    settings.current.lessons.promptTokens,
    SHARE_OF_CONTEXT * profile.contextTokens,
  );
  const taken: Guide[] = [];
  for (const guide of await guidesFor(razor, request, activity)) {
    const size = estimateTokens(guide.text);
    if (size === 0 || size > left || !(await privacy.allows(guide.path, isLocal(profile))))
      continue;
    left -= size;
    taken.push(guide);
  }
  return taken;
}

/** Joins lessons to the prompts that they guide. */
export const guidance = (razor: Razor): Pick<Hooks, "promptContext" | "promptNotes"> => ({
  promptNotes: async (request) => (await guidesSent(razor, request)).map(({ path }) => path),

  async promptContext(context, profile) {
    const { taskType, label, targetId } = context.task;
    const request = { taskType, label, targetId, payload: context.payload };
    const guides = await guidesSent(razor, request, profile);
    if (guides.length === 0) return null;
    const paths = guides.map(({ path }) => path);
    const tokens = guides.reduce((sum, { text }) => sum + estimateTokens(text), 0);
    const lessons = guides.map(({ text }) => text).join("\n\n");
    return razor.frugality.optional(context, "lessons", () => {
      context.trace({ type: "lessons_applied", severity: 2, payload: { paths, tokens } });
      return Promise.resolve({ instruction: INSTRUCTION, data: { lessons }, notes: paths });
    });
  },
});
