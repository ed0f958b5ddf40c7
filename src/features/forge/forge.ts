import { noteNameOf } from "../../core/notes/names";
import { optionalText, requiredText } from "../../core/notes/typed-text";
import { ProblemError } from "../../core/ports/problem";
import { AT_ONCE, type Job } from "../../core/queue/job";
import { groupOf, type TaskRequest } from "../../core/queue/task";
import type { TaskHandler } from "../../core/queue/task-handler";
import { audit, type AuditReport } from "./audit/audit";
import { copyTask, WORKFLOW_COPY } from "./copy-task";
import type { DesignRule } from "./design-rules";
import { FORGE_STATE, forgeTask, stepRequest } from "./loop/forge-task";
import { forgeStateSchema, type ForgeState } from "./loop/state";
import { FORGE, WORKFLOW_RUN, type ForgeParts } from "./parts";
import {
  runnable,
  runReportSchema,
  runTask,
  type RunPayload,
  type RunReport,
} from "./run/run-task";
import { WorkflowLibrary, type SavedWorkflow } from "./workflow-library";

export const forgeTasks = (parts: ForgeParts): TaskHandler[] => [
  forgeTask(parts),
  runTask(parts),
  copyTask(parts),
];

export const MOST_SAMPLES = 3;

export interface DesignOptions {
  /** Paths of notes to rehearse on. Only the first three are used. */
  readonly samples?: readonly string[];
  readonly iterations?: number;
  readonly tokens?: number;
}

/** A workflow from anywhere, under the name by which the user knows it. */
export type NamedWorkflow = Pick<SavedWorkflow, "id" | "value">;

const runRequest = (payload: RunPayload): TaskRequest => ({
  taskType: WORKFLOW_RUN,
  label: noteNameOf(payload.path),
  targetId: payload.nodeId ?? payload.path,
  payload,
});

/** Designs, audits and runs workflows. A method that returns a `Job` has done nothing yet. */
export class Forge {
  readonly library: WorkflowLibrary;

  constructor(private readonly parts: ForgeParts) {
    this.library = new WorkflowLibrary(parts);
  }

  design(requirement: string, options: DesignOptions = {}): Job {
    const request = this.firstStep(requirement, options);
    return { requests: [request], sequels: [FORGE], group: groupOf([request]) };
  }

  firstStep(requirement: string, { samples = [], ...given }: DesignOptions = {}): TaskRequest {
    const { tokens, iterations, patience } = this.parts.settings().forge;
    const limits = {
      tokens: given.tokens ?? tokens,
      iterations: given.iterations ?? iterations,
      patience,
    };
    const state = forgeStateSchema.parse({
      step: "ingest",
      request: requiredText(requirement),
      samples: samples.slice(0, MOST_SAMPLES),
      limits,
    });
    return stepRequest(state, crypto.randomUUID());
  }

  /** The blackboard after a step that has completed; by default, the latest of any forge. */
  async stateAfter(taskId?: string): Promise<ForgeState | null> {
    const id = taskId ?? (await this.parts.records.get(FORGE_STATE, "latest"));
    return typeof id === "string"
      ? (forgeStateSchema.safeParse(await this.parts.resultOf(id)).data ?? null)
      : null;
  }

  /** Calls no model. */
  async audit(value: unknown): Promise<AuditReport> {
    const { weightOf, designRules, settings } = this.parts;
    return audit(value, { weightOf, designRules: await designRules.all() }, settings().language);
  }

  /** One task for each note. Throws unless the workflow passes the audit now. */
  async run(
    { id, value }: NamedWorkflow,
    paths: readonly string[],
    options: Readonly<{ selection?: string; answer?: string }> = {},
  ): Promise<Job> {
    const workflow = runnable(this.parts, id, value);
    const index = await this.parts.catalog.index();
    const common = {
      workflow,
      selection: options.selection ?? null,
      answer: optionalText(options.answer),
      replay: null,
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
  replay({ failure_cases, versions }: ForgeState, fingerprint: string): Job {
    const failure = failure_cases.find((one) => one.fingerprint === fingerprint);
    const workflow = versions.find(({ version }) => version === failure?.version)?.workflow;
    if (!failure || !workflow) throw new ProblemError({ code: "failure-not-found", fingerprint });
    const { path, text: replay } = failure.input;
    return {
      requests: [runRequest({ workflow, path, nodeId: null, selection: null, answer: "", replay })],
    };
  }

  /** Null until the run has completed. */
  async reportOf(taskId: string): Promise<RunReport | null> {
    return runReportSchema.safeParse(await this.parts.resultOf(taskId)).data ?? null;
  }

  copy({ id, value }: NamedWorkflow): Job {
    const payload = { name: id, workflow: runnable(this.parts, id, value) };
    return {
      requests: [{ taskType: WORKFLOW_COPY, label: id, targetId: WORKFLOW_COPY, payload }],
      ...AT_ONCE,
    };
  }

  rules(): Promise<DesignRule[]> {
    return this.parts.designRules.all();
  }

  async forgetRules(ids: readonly string[]): Promise<void> {
    await this.parts.withClaim(() => this.parts.designRules.forget(ids));
    this.parts.onChange();
  }
}
