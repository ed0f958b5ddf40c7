import type { Razor } from "../../core/engine/razor";
import { noteNameOf } from "../../core/notes/names";
import { optionalText, requiredText } from "../../core/notes/typed-text";
import { ProblemError } from "../../core/ports/problem";
import { AT_ONCE, type Job } from "../../core/queue/job";
import { actionIdOf, groupOf, type TaskRecord, type TaskRequest } from "../../core/queue/task";
import { auditIn, type AuditReport } from "./audit/audit";
import type { WorkflowDraft } from "./contract";
import { WORKFLOW_COPY } from "./copy-task";
import { designRulesIn, type DesignRule } from "./design-rules";
import { worstCase } from "./graph";
import { FORGE } from "./loop/bench";
import { FORGE_STATE, stepRequest } from "./loop/forge-task";
import { forgeStateSchema, notesBehind, type ForgeState } from "./loop/state";
import { fitOf, measure, sizedForNotes, type NoteFit } from "./note-fit";
import { runnable, runReportSchema, type RunPayload, type RunReport } from "./run/run-task";
import { WORKFLOW_RUN } from "./step-models";
import { WorkflowLibrary, type SavedWorkflow } from "./workflow-library";

export const MOST_SAMPLES = 3;

/** How far back the history is read for a forge that was cancelled before it left any state. */
const TASKS_READ = 40;

interface DesignOptions {
  /** Paths of notes to rehearse on. Only the first three are used. */
  readonly samples?: readonly string[];
  readonly iterations?: number;
  readonly tokens?: number;
}

/** A workflow from anywhere, under the name by which the user knows it. */
export type NamedWorkflow = Pick<SavedWorkflow, "id" | "value"> & Partial<SavedWorkflow>;

export interface WorkflowRunOptions {
  readonly selection?: string;
  readonly answer?: string;
  /** For each note, in place of the workflow's own budget. Its steps are sized anew within it. */
  readonly tokens?: number;
}

interface LatestForge {
  readonly label: string;
  /** Null if it was cancelled in its first step. */
  readonly state: ForgeState | null;
  /** Its step, while it is under way. */
  readonly task?: TaskRecord;
  readonly isCancelled: boolean;
}

const runRequest = (payload: RunPayload): TaskRequest => ({
  taskType: WORKFLOW_RUN,
  label: noteNameOf(payload.path),
  targetId: payload.nodeId ?? payload.path,
  payload,
});

/** Designs, audits and runs workflows. A method that returns a `Job` has done nothing yet. */
export class Forge {
  readonly library: WorkflowLibrary;

  constructor(private readonly razor: Razor) {
    this.library = razor.get(WorkflowLibrary);
  }

  design(requirement: string, options: DesignOptions = {}): Job {
    const request = this.firstStep(requirement, options);
    return { requests: [request], sequels: [FORGE], group: groupOf([request]) };
  }

  firstStep(requirement: string, options: DesignOptions = {}): TaskRequest {
    const usual = this.razor.settings.current.forge;
    const { samples = [], tokens = usual.tokens, iterations = usual.iterations } = options;
    const state = forgeStateSchema.parse({
      step: "ingest",
      request: requiredText(requirement),
      samples: samples.slice(0, MOST_SAMPLES),
      limits: { tokens, iterations, patience: usual.patience },
    });
    return stepRequest(state, crypto.randomUUID());
  }

  /** The blackboard after a step that has completed; by default, the latest of any forge. */
  async stateAfter(taskId?: string): Promise<ForgeState | null> {
    const id = taskId ?? (await this.razor.records.get(FORGE_STATE, "latest"));
    return typeof id === "string"
      ? (forgeStateSchema.safeParse(await this.razor.log.resultOf(id)).data ?? null)
      : null;
  }

  /** The blackboard as a task, or the last finished step of its group, left it. */
  async stateOf(id: string): Promise<ForgeState | null> {
    const done = (await this.razor.log.tasksOf(id)).findLast(
      ({ completedAt, reason }) => completedAt && !reason,
    );
    return done ? this.stateAfter(done.taskId) : null;
  }

  /** The forge under way, or else the last one. */
  async latest(): Promise<LatestForge | null> {
    const { queue, log } = this.razor;
    const task = queue.view().tasks.find(({ taskType }) => taskType === FORGE);
    if (task) {
      const state = forgeStateSchema.parse(queue.requestOf(task.taskId).payload);
      return { label: task.label, state, task, isCancelled: false };
    }
    let read = 0;
    for await (const last of log.finished()) {
      if (last.taskType === FORGE && last.status === "Failed")
        return {
          label: last.label,
          state: await this.stateOf(actionIdOf(last)),
          isCancelled: true,
        };
      if (last.taskType === FORGE || ++read === TASKS_READ) break;
    }
    const state = await this.stateAfter();
    return state && { label: state.request, state, isCancelled: state.step !== null };
  }

  /** Calls no model. */
  async audit(value: unknown): Promise<AuditReport> {
    return auditIn(this.razor, value, { designRules: await this.rules() });
  }

  /** Which of these notes a run with the same arguments may refuse. Calls no model. */
  async fit(
    named: NamedWorkflow,
    paths: readonly string[],
    options: WorkflowRunOptions = {},
  ): Promise<NoteFit> {
    const notes = await measure(this.razor, paths, options.selection);
    return fitOf(this.razor, await this.budgeted(named, paths, options), notes);
  }

  /** One task for each note. Throws unless the workflow passes the audit now. */
  async run(
    named: NamedWorkflow,
    paths: readonly string[],
    options: WorkflowRunOptions = {},
  ): Promise<Job> {
    const workflow = await this.budgeted(named, paths, options);
    const index = await this.razor.catalog.index();
    for (const path of paths) index.assertWritable(path);
    const common = {
      workflow,
      selection: options.selection ?? null,
      answer: optionalText(options.answer),
      replay: null,
      origins: named.hasSources && named.path ? [named.path] : [],
    };
    const requests = paths.map((path) =>
      runRequest({ ...common, path, nodeId: index.at(path)?.node?.nodeId ?? null }),
    );
    return { requests, ...(requests.length > 1 && { group: groupOf(requests) }) };
  }

  /** Runs again a workflow that stopped with a question. */
  answer({ request, question }: RunReport, answer: string): Job {
    const exchange = [request.answer, question, requiredText(answer)].filter(Boolean).join("\n");
    return { requests: [runRequest({ ...request, answer: exchange })] };
  }

  /** Runs a failed rehearsal again, with the same version and input. It proposes nothing. */
  replay(state: ForgeState, fingerprint: string): Job {
    const { failure_cases, versions } = state;
    const failure = failure_cases.find((one) => one.fingerprint === fingerprint);
    const workflow = versions.find(({ version }) => version === failure?.version)?.workflow;
    if (!failure || !workflow) throw new ProblemError({ code: "failure-not-found", fingerprint });
    const { path, text: replay } = failure.input;
    const origins = notesBehind(state).filter((one) => one !== path);
    return {
      requests: [
        runRequest({ workflow, path, nodeId: null, selection: null, answer: "", replay, origins }),
      ],
    };
  }

  /** Null until the run has completed. */
  async reportOf(taskId: string): Promise<RunReport | null> {
    return runReportSchema.safeParse(await this.razor.log.resultOf(taskId)).data ?? null;
  }

  async copy({ id, value, path = null, neverPassed, hasSources }: NamedWorkflow): Promise<Job> {
    const from = neverPassed || hasSources ? path : null;
    const payload = { name: id, workflow: await runnable(this.razor, id, value), from };
    return {
      requests: [{ taskType: WORKFLOW_COPY, label: id, targetId: WORKFLOW_COPY, payload }],
      ...AT_ONCE,
    };
  }

  rules(): Promise<DesignRule[]> {
    return designRulesIn(this.razor);
  }

  private async budgeted(
    { id, value }: NamedWorkflow,
    paths: readonly string[],
    { selection, tokens }: WorkflowRunOptions,
  ): Promise<WorkflowDraft> {
    const { razor } = this;
    const draft = await runnable(razor, id, value);
    if (tokens === undefined) return draft;
    const sized = sizedForNotes(razor, draft, await measure(razor, paths, selection), tokens);
    const least = worstCase(sized)?.tokens ?? 0;
    if (least > tokens)
      throw new ProblemError({ code: "workflow-budget-too-low", name: id, least });
    return sized;
  }
}
