import { CLASSIFICATION } from "../features/authoring/adoption-task";
import { CONTENT_SYNTHESIS } from "../features/authoring/content-task";
import { METADATA_SYNTHESIS } from "../features/authoring/metadata-task";
import { NORMALIZATION } from "../features/authoring/normalization-task";
import { REVISION } from "../features/authoring/revision/task";
import { DEDUP_RESOLUTION } from "../features/duplicates/resolution-task";
import { summaryOf } from "../core/expression/summary";
import { WORKFLOW_RUN } from "../features/forge/parts";
import { subjectTexts, type Activity } from "../features/lessons/fit";
import { guidanceFor, LESSON_INSTRUCTION, type Applied } from "../features/lessons/guidance";
import { Inbox } from "../features/lessons/inbox";
import type { Incident } from "../features/lessons/incidents";
import { Lessons, lessonTasks } from "../features/lessons/lessons";
import { Library } from "../features/lessons/library";
import type { LessonParts } from "../features/lessons/parts";
import { isLocal, type ProviderProfile } from "../core/models/profile";
import { isRecord } from "../core/ports/json";
import type { RejectionListener } from "../core/queue/reviews";
import type { TaskRecord, TaskRequest } from "../core/queue/task";
import type { TaskHandler } from "../core/queue/task-handler";
import type { Core } from "./core";
import { isScanned } from "./duplicate-wiring";
import type { PromptContext } from "../core/providers/model-asker";
import { incidentsIn, incidentsInRejection } from "./task-incidents";

export interface LessonWiring {
  readonly feature: Lessons;
  readonly handlers: readonly TaskHandler[];
  readonly promptContext: PromptContext;
  /** The notes of the lessons that a task would be sent. */
  readonly forecast: (request: TaskRequest) => Promise<string[]>;
  /** The claim is held. */
  readonly taskCompleted: (task: TaskRecord) => Promise<void>;
  readonly hunksRejected: RejectionListener;
  readonly noteChanged: (path: string) => void;
}

/** The tasks that take lessons. A check takes none, since it must be a second opinion. */
const ACTIVITIES: Readonly<Partial<Record<string, Activity>>> = {
  [NORMALIZATION]: "identify",
  [CLASSIFICATION]: "identify",
  [METADATA_SYNTHESIS]: "write",
  [CONTENT_SYNTHESIS]: "write",
  [REVISION]: "revise",
  [DEDUP_RESOLUTION]: "merge",
  [WORKFLOW_RUN]: "write",
};

/** The fields of a payload that hold what the user asked for. */
const REQUEST_FIELDS = ["instruction", "guidance", "phrase"];

/** Lessons must not crowd the work out of a small model's context. */
const SHARE_OF_CONTEXT = 0.1;

/** Joins lessons to the prompts that they guide, and to the tasks and reviews that they come from. */
export function wireLessons(
  core: Core,
  workflowRequest: LessonParts["workflowRequest"],
): LessonWiring {
  const { feature, records, privacy, providers, governor, engine } = core;
  const { vault, clock, catalog, settings } = feature;
  const onChange = (): void => core.notify("lessons");
  const parts: LessonParts = {
    ...feature,
    ...{ records, workflowRequest, onChange },
    inbox: new Inbox(records, clock, onChange),
    library: new Library(vault, () => settings().lessons.folder),
    isScanned: (path, text) => isScanned(path, settings()) && !privacy.leavesOut(path, text),
    withClaim: (work) => engine().queue.withClaim(work),
    resultOf: (taskId) => engine().log.resultOf(taskId),
    principlesPath: async () => {
      const path = `${settings().consistency.principlesNote}.md`;
      return (await catalog.index()).links.resolve(path, "") ?? path;
    },
  };
  const lessons = new Lessons(parts, async (id) => {
    const { level_0 } = summaryOf(
      { id, events: await engine().log.traceOf(id) },
      settings().language,
    );
    return level_0.map(({ text }) => text);
  });

  const applied = async (
    { label, targetId, payload }: TaskRequest,
    activity: Activity,
    profile: ProviderProfile,
  ): Promise<Applied> => {
    const index = await catalog.index();
    const note = index.at(targetId) ?? index.withId(targetId)[0];
    const asked = REQUEST_FIELDS.map((field) => isRecord(payload) && payload[field]).filter(
      (text) => typeof text === "string",
    );
    const texts = [label, ...asked, ...(note ? subjectTexts(note) : [])];
    const allowance = Math.min(
      settings().lessons.promptTokens,
      SHARE_OF_CONTEXT * profile.contextTokens,
    );
    return guidanceFor(parts, { texts, activity }, allowance, (path) =>
      privacy.allows(path, isLocal(profile)),
    );
  };
  /** What is to be learned is never worth failing the user's own action for. */
  const noticing = async (find: () => Incident[] | Promise<Incident[]>): Promise<void> => {
    try {
      for (const incident of await find()) await lessons.corrections.notice(incident);
    } catch {
      // A damaged file has been set aside, and the status lists it.
    }
  };

  return {
    feature: lessons,
    handlers: lessonTasks(parts),

    async promptContext(context, _question, profile) {
      const { taskType, taskId } = context.task;
      const activity = ACTIVITIES[taskType];
      if (!activity) return null;
      const { text, paths, tokens } = await applied(
        engine().queue.requestOf(taskId),
        activity,
        profile,
      );
      if (paths.length === 0) return null;
      return governor.optional(context, "lessons", () => {
        context.trace({ type: "lessons_applied", severity: 2, payload: { paths, tokens } });
        return Promise.resolve({
          instruction: LESSON_INSTRUCTION,
          data: { lessons: text },
          notes: paths,
        });
      });
    },

    async forecast(request) {
      const activity = ACTIVITIES[request.taskType];
      return activity
        ? (await applied(request, activity, providers.profileFor(request.taskType))).paths
        : [];
    },

    taskCompleted: (task) => {
      // An undo may have brought candidates back.
      if (task.action !== null) onChange();
      return noticing(() => incidentsIn(core, task, engine().queue.requestOf(task.taskId).payload));
    },
    hunksRejected: (review, rejected) =>
      parts.withClaim(() => noticing(() => incidentsInRejection(review, rejected))),
    noteChanged: (path) => {
      parts.library.noteChanged(path);
      lessons.scanner.noteChanged(path);
    },
  };
}
