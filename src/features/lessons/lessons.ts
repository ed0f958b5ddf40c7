import type { Razor } from "../../core/engine/razor";
import { noteNameOf } from "../../core/notes/names";
import { requiredText } from "../../core/notes/typed-text";
import { ProblemError } from "../../core/ports/problem";
import { AT_ONCE, type Job } from "../../core/queue/job";
import { groupOf } from "../../core/queue/task";
import { contentSchema, NO_CONTEXT, type Candidate, type Carrier } from "./candidate";
import { CommentScanner } from "./comment-scanner";
import type { Malformed } from "./comments";
import {
  assertWritable,
  changeReportSchema,
  LESSON_DEPOSIT,
  type ChangeReport,
} from "./deposit-task";
import type { Plan } from "./draft";
import { fitting, subjectTexts } from "./fit";
import { Inbox, type OpenCandidates } from "./inbox";
import { excerptOf } from "./incidents";
import type { Lesson } from "./lesson-note";
import { INDEX_NAME, LessonLibrary } from "./library";
import { LESSON_PLAN, type PlanPayload } from "./plan-task";
import { LESSON_REVIEW } from "./review-task";
import { WaitingPlan } from "./waiting-plan";
import { isNarrow, LESSON_WIDEN } from "./widen-task";

/** One target, so that no two plans or deposits run together. */
const TARGET = "lessons";

const labelOf = ({ decision, solution, signal }: Candidate): string =>
  Array.from(excerptOf(decision || solution || signal))
    .slice(0, 60)
    .join("");

/** Capture, stage, confirm, curate. A method that returns a `Job` has done nothing yet. */
export class Lessons {
  constructor(private readonly razor: Razor) {}

  /** Takes in the notes' comments first. Calls no model. */
  async inbox(): Promise<OpenCandidates & Readonly<{ malformed: readonly Malformed[] }>> {
    const scanner = this.razor.get(CommentScanner);
    await scanner.scan();
    const { pending, dropped } = await this.razor.get(Inbox).read();
    return { pending, dropped, malformed: scanner.malformed };
  }

  /** Reads no note. */
  async pendingCount(): Promise<number> {
    return (await this.razor.get(Inbox).read()).pending.length;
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
    return this.razor.queue.withVaultLock(() =>
      this.razor.get(Inbox).ignore(candidates.map(({ id }) => id)),
    );
  }

  /** Adds to `waitingPlan`. It runs the second stage for those that have not had it. */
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
    const candidate = this.razor.get(Inbox).evaluated({ ...content, origin: "remember", context });
    return this.plan([candidate], carrier);
  }

  /** The candidates that a job of `plan` or `remember` drafts. */
  draftedBy({ requests }: Job): Set<string> {
    const candidates = requests.flatMap(({ payload }) => (payload as PlanPayload).candidates);
    return new Set(candidates.map(({ id }) => id));
  }

  /** Every draft that is neither confirmed nor discarded. */
  async waitingPlan(): Promise<Plan | null> {
    const items = await this.razor.get(WaitingPlan).items();
    return items.length > 0 ? { items } : null;
  }

  /** The same, for a user who has asked for it. */
  async requirePlan(): Promise<Plan> {
    const plan = await this.waitingPlan();
    if (!plan) throw new ProblemError({ code: "no-lesson-plan" });
    return plan;
  }

  /** Keeps the user's edits to drafts that wait. */
  savePlan({ items }: Plan): Promise<void> {
    return this.razor.queue.withVaultLock(() => this.razor.get(WaitingPlan).revise(items));
  }

  /** Discards these drafts, and none that has come since they were shown. */
  dropPlan({ items }: Plan): Promise<void> {
    return this.razor.queue.withVaultLock(() => this.razor.get(WaitingPlan).remove(items));
  }

  /** Writes a plan that the user has seen, as one undoable change. Uses no model, but for a workflow. */
  deposit(plan: Plan): Job {
    const items = plan.items.filter(({ included }) => included);
    if (items.length === 0) throw new ProblemError({ code: "no-candidates" });
    for (const item of items) assertWritable(this.razor, item);
    const group = groupOf(items.map(({ draft }) => ({ label: draft.title })));
    const requests = [
      { taskType: LESSON_DEPOSIT, label: group.label, targetId: TARGET, payload: plan },
    ];
    const sequels = items.flatMap(({ carrier, draft }) =>
      carrier === "workflow"
        ? this.razor.hooks("designWorkflow").map((design) => design(draft.fix).taskType)
        : [],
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

  /** Those that name their subject in few ways. */
  async narrow(): Promise<Lesson[]> {
    return (await this.all()).filter(isNarrow);
  }

  /** For the narrow lessons that the model may see. */
  async widen(): Promise<Job> {
    const paths: string[] = [];
    for (const { path } of await this.narrow())
      if (await this.razor.maySend(LESSON_WIDEN, path)) paths.push(path);
    if (paths.length === 0) throw new ProblemError({ code: "no-narrow-lessons" });
    const { label } = groupOf(paths.map((path) => ({ label: noteNameOf(path) })));
    const request = { taskType: LESSON_WIDEN, label, targetId: LESSON_WIDEN, payload: { paths } };
    return { requests: [request], ...AT_ONCE };
  }

  /** Of a deposit that has completed. */
  async reportOf(taskId: string): Promise<ChangeReport> {
    return changeReportSchema.safeParse(await this.razor.log.resultOf(taskId)).data ?? [];
  }

  all(): Promise<Lesson[]> {
    return this.razor.get(LessonLibrary).lessons();
  }

  /** Those that fit a note, the closest first. */
  async forNote(path: string): Promise<Lesson[]> {
    const lessons = await this.all();
    const entry = lessons.length > 0 ? (await this.razor.catalog.index()).at(path) : undefined;
    return entry
      ? fitting(lessons, { texts: await subjectTexts(this.razor, entry) }).filter(
          (lesson) => lesson.path !== path,
        )
      : [];
  }
}
