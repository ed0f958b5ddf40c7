import { CommentScanner } from "../../../src/features/lessons/comment-scanner";
import { Lessons } from "../../../src/features/lessons/lessons";
import { setUp as setUpQueue } from "../../core/queue/harness";
import { sampleOf } from "../../support/model-server";

export const FOLDER = "Concepts/Lessons";

export const CANDIDATE = {
  stage: "work",
  trigger: "Writing about enzymes",
  decision: "What to name first",
  alternatives: ["Begin with the mechanism"],
  signal: "Readers look a reaction up by its substrate",
  solution: "Name the substrate first",
  verify: "The first sentence names a substrate",
  pointers: ["[[Catalase]]"],
};

export const comment = (changes = {}) =>
  `<!-- EXP-CANDIDATE ${JSON.stringify({ ...CANDIDATE, ...changes }, null, 2)} -->`;

export const lessonNote = (when: string, fix: string, status = "active") =>
  `---\nstatus: ${status}\n---\n\n## When to load\n\n${when}\n\n## Fix\n\n${fix}\n`;

/** A valid reply with some fields chosen. */
export const replyWith =
  (fields: object) =>
  ({ schema }) => ({ value: { ...sampleOf(schema), ...fields } });

export const ASSESSED = replyWith({ carrier: "lesson" });

export const verdict = (relation: string) =>
  replyWith({ lesson_1: { reason: "Because.", relation } });

export async function setUp(files = {}) {
  const core = await setUpQueue(files);
  const lessons = core.razor.get(Lessons);
  return {
    ...core,
    lessons,
    pending: async () => (await lessons.inbox()).pending,
    /** Drafts a plan for all that is pending. */
    async planAll() {
      await core.start(lessons.plan((await lessons.inbox()).pending));
      return lessons.waitingPlan();
    },
    /** As the user, in an app that reports the change. */
    type(path: string, text: string) {
      core.vault.write(path, text);
      core.razor.get(CommentScanner).noteChanged(path);
    },
  };
}
