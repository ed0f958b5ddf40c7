import { requiredText } from "../../core/notes/typed-text";
import { ProblemError } from "../../core/ports/problem";
import { AT_ONCE, type Job } from "../../core/queue/job";
import { groupOf } from "../../core/queue/task";
import type { TaskHandler } from "../../core/queue/task-handler";
import { contentSchema, NO_CONTEXT, type Candidate, type Carrier } from "./candidate";
import { CommentScanner } from "./comment-scanner";
import type { Malformed } from "./comments";
import { Corrections } from "./corrections";
import { assertComplete, changeReportSchema, type ChangeReport } from "./deposit";
import { depositTask, LESSON_DEPOSIT } from "./deposit-task";
import { planSchema, type Plan } from "./draft";
import { fitting, subjectTexts } from "./fit";
import { excerptOf } from "./incidents";
import type { Lesson } from "./lesson-note";
import { INDEX_NAME } from "./library";
import { LESSON_STATE, type LessonParts } from "./parts";
import { LESSON_PLAN, planTask, type PlanPayload } from "./plan-task";
import { LESSON_REVIEW, reviewTask } from "./review-task";

export const lessonTasks = (parts: LessonParts): TaskHandler[] => [
  reviewTask(parts),
  planTask(parts),
  depositTask(parts),
];

/** One target, so that no two plans or deposits run together. */
const TARGET = "lessons";

const labelOf = ({ decision, solution, signal }: Candidate): string =>
  Array.from(excerptOf(decision || solution || signal))
    .slice(0, 60)
    .join("");

export interface InboxView {
  /** By stage, then by time. */
  readonly pending: readonly Candidate[];
  readonly dropped: readonly Candidate[];
  readonly malformed: readonly Malformed[];
}

/** Capture, stage, confirm, curate. A method that returns a `Job` has done nothing yet. */
export class Lessons {
  readonly scanner: CommentScanner;
  readonly corrections: Corrections;

  constructor(
    private readonly parts: LessonParts,
    keyDecisionsOf: (taskId: string) => Promise<string[]>,
  ) {
    this.scanner = new CommentScanner(parts);
    this.corrections = new Corrections(parts, keyDecisionsOf);
  }

  /** Takes in the notes' comments first. Calls no model. */
  async inbox(): Promise<InboxView> {
    await this.scanner.scan();
    const { pending, dropped } = await this.parts.inbox.read();
    return { pending, dropped, malformed: this.scanner.malformed };
  }

  /** Reads no note. */
  async pendingCount(): Promise<number> {
    return (await this.parts.inbox.read()).pending.length;
  }

  /** The second stage, for those that have not had it. */
  review(candidates: readonly Candidate[]): Job {
    const requests = candidates
      .filter(({ review }) => review === null)
      .map((candidate) => ({
        taskType: LESSON_REVIEW,
        label: labelOf(candidate),
        targetId: candidate.id,
        payload: candidate,
      }));
    return { requests, group: groupOf(requests), ...AT_ONCE };
  }

  /** Clears them for good, even while their comments stay. */
  ignore(candidates: readonly Candidate[]): Promise<void> {
    return this.parts.withClaim(() => this.parts.inbox.ignore(candidates.map(({ id }) => id)));
  }

  /** Leads to `waitingPlan`. */
  plan(candidates: readonly Candidate[], carrier: Carrier | null = null): Job {
    if (candidates.length === 0) throw new ProblemError({ code: "no-candidates" });
    const { label } = groupOf(candidates.map((candidate) => ({ label: labelOf(candidate) })));
    const payload: PlanPayload = { candidates, carrier };
    return { requests: [{ taskType: LESSON_PLAN, label, targetId: TARGET, payload }], ...AT_ONCE };
  }

  /** The same for one sentence or a selection from `path`, which skips the inbox. */
  remember(text: string, path?: string, carrier: Carrier = "lesson"): Job {
    const content = contentSchema.parse({ stage: "work", decision: requiredText(text) });
    const context = { ...NO_CONTEXT, paths: path === undefined ? [] : [path] };
    const candidate = this.parts.inbox.evaluated({ ...content, origin: "remember", context });
    return this.plan([candidate], carrier);
  }

  /** The latest plan, until it is confirmed or dropped. It is paid for, so it outlasts a restart. */
  async waitingPlan(): Promise<Plan | null> {
    return planSchema.safeParse(await this.parts.records.get(LESSON_STATE, "plan")).data ?? null;
  }

  async dropPlan(): Promise<void> {
    await this.parts.withClaim(() => this.parts.records.set(LESSON_STATE, "plan", null));
    this.parts.onChange();
  }

  /** Writes a plan that the user has seen, as one undoable change. Uses no model, but for a workflow. */
  deposit(plan: Plan): Job {
    const items = plan.items.filter(({ included }) => included);
    if (items.length === 0) throw new ProblemError({ code: "no-candidates" });
    items.forEach(assertComplete);
    const group = groupOf(items.map(({ draft }) => ({ label: draft.title })));
    const requests = [
      { taskType: LESSON_DEPOSIT, label: group.label, targetId: TARGET, payload: plan },
    ];
    const sequels = items.flatMap(({ carrier, draft }) =>
      carrier === "workflow" ? this.parts.workflowRequest(draft.fix).taskType : [],
    );
    return { requests, sequels, ...AT_ONCE, ...(sequels.length > 0 && { group }) };
  }

  rebuildIndex(): Job {
    const request = {
      taskType: LESSON_DEPOSIT,
      action: "indexLessons",
      label: INDEX_NAME,
      targetId: TARGET,
      payload: { items: [] },
    };
    return { requests: [request], ...AT_ONCE };
  }

  /** Of a deposit that has completed. */
  async reportOf(taskId: string): Promise<ChangeReport> {
    return changeReportSchema.safeParse(await this.parts.resultOf(taskId)).data ?? [];
  }

  all(): Promise<Lesson[]> {
    return this.parts.library.lessons();
  }

  /** Those that fit a note, the closest first. */
  async forNote(path: string): Promise<Lesson[]> {
    const lessons = await this.all();
    const entry = lessons.length > 0 ? (await this.parts.catalog.index()).at(path) : undefined;
    return entry
      ? fitting(lessons, { texts: subjectTexts(entry) }).filter((lesson) => lesson.path !== path)
      : [];
  }
}
