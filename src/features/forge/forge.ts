import type { Razor } from "../../core/engine/razor";
import { noteNameOf } from "../../core/notes/names";
import { optionalText, requiredText } from "../../core/notes/typed-text";
import { ProblemError } from "../../core/ports/problem";
import { AT_ONCE, type Job } from "../../core/queue/job";
import { groupOf, type TaskRequest } from "../../core/queue/task";
import { auditIn, type AuditReport } from "./audit/audit";
import { WORKFLOW_COPY } from "./copy-task";
import { designRulesIn, type DesignRule } from "./design-rules";
import { FORGE } from "./loop/bench";
import { FORGE_STATE, stepRequest } from "./loop/forge-task";
import { forgeStateSchema, type ForgeState } from "./loop/state";
import { runnable, runReportSchema, type RunPayload, type RunReport } from "./run/run-task";
import { WORKFLOW_RUN } from "./step-models";
import { WorkflowLibrary, type SavedWorkflow } from "./workflow-library";

export const MOST_SAMPLES = 3;

interface DesignOptions {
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

  /** Calls no model. */
  async audit(value: unknown): Promise<AuditReport> {
    return auditIn(this.razor, value, { designRules: await this.rules() });
  }

  /** One task for each note. Throws unless the workflow passes the audit now. */
  async run(
    { id, value }: NamedWorkflow,
    paths: readonly string[],
    options: Readonly<{ selection?: string; answer?: string }> = {},
  ): Promise<Job> {
    const workflow = await runnable(this.razor, id, value);
    const index = await this.razor.catalog.index();
    for (const path of paths) index.assertWritable(path);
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
    return runReportSchema.safeParse(await this.razor.log.resultOf(taskId)).data ?? null;
  }

  async copy({ id, value }: NamedWorkflow): Promise<Job> {
    const payload = { name: id, workflow: await runnable(this.razor, id, value) };
    return {
      requests: [{ taskType: WORKFLOW_COPY, label: id, targetId: WORKFLOW_COPY, payload }],
      ...AT_ONCE,
    };
  }

  rules(): Promise<DesignRule[]> {
    return designRulesIn(this.razor);
  }
}
