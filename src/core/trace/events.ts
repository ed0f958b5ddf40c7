import type { ProblemCode } from "../ports/problem";
import type { Charge, Rates, Usage, Workload } from "./charges";
import type { ExecutionMode, Governance } from "./decisions";

export type ForgeStep = "ingest" | "design" | "audit" | "rehearse" | "learn" | "revise" | "package";

/** What each event records: times, names, counts and codes. Never a key, and never note text. */
export interface TracePayloads {
  task_queued: { taskType: string; priority: string };
  task_started: { attempt: number };
  /** What the task's calls for one purpose were expected to use, as it began. */
  cost_predicted: Required<Workload> & {
    purpose: string;
    modelName: string;
    rates: Rates | null;
    /** Before the history corrected it. */
    guess: Workload;
    learnedFrom: number;
  };
  /** One model call, whatever came of it. */
  agent_report: {
    providerId: string;
    modelName: string;
    attempt: number;
    durationMs: number;
    /** Null when the server did not say, which is not the same as zero. */
    usage: Usage | null;
    /** Web searches, which vendors bill apart from tokens. */
    searches?: number;
    outcome: "valid" | ProblemCode;
    /** The task's type, or that of the check on its proposal. Absent, like `charge`, in early traces. */
    purpose?: string;
    charge?: Charge;
    /** Only on a call that was entered afterwards, because its process died. */
    callId?: string;
  };
  /** The request changed shape to suit the server, or profile or steps to suit the budget. */
  plan_switch: { providerId: string; setting: string; from: string; to: string };
  /** The queue or the budget chose what happens to the task. */
  governance_decision: Governance;
  /** A saved reply stood in for a model call. */
  reply_reused: { step: string };
  /** The second opinion on what the task wants to write. `warnings` are codes. */
  proposal_checked: { verdict: "pass" | "warn" | "fail"; warnings: string[] };
  /** The user ruled that a failed check shall not hold the task. */
  check_overruled: { verdict: "fail" };
  /** The task wrote with the user's consent to these. */
  warnings_accepted: { warnings: string[] };
  /** The notes of the lessons that went into a prompt. */
  lessons_applied: { paths: string[]; tokens: number };
  /** A workflow's step has answered, and `next` is where its edges lead. */
  workflow_step: { node: string; turn: number; next: string };
  /** `refused` is a tool beyond the step's grant or budget. */
  tool_call: { node: string; tool: string; outcome: "done" | "refused" };
  /** `reason` is a code. A rehearsal has none of these: its verdict is the judge's. */
  workflow_stopped: { outcome: "success" | "failure" | "escalate" | "clarify"; reason: string };
  /** The forge has finished a step. */
  forge_step: {
    step: ForgeStep;
    iteration: number;
    next: ForgeStep | null;
    /** The code of the stop reason, on the last step. */
    stop?: string;
    rehearsals?: { passed: number; runs: number };
  };
  changes_applied: {
    snapshotId: string;
    files: number;
    linesAdded: number;
    linesRemoved: number;
    /** Files that were merged onto the user's newer text. */
    merged: number;
  };
  task_finished: { status: "Completed" | "Failed" };
}

export type TraceEventType = keyof TracePayloads;

/** 1 is routine; 3 changed the outcome. */
export type Severity = 1 | 2 | 3;

export type TraceEntry = {
  [Type in TraceEventType]: Readonly<{
    type: Type;
    severity: Severity;
    payload: TracePayloads[Type];
  }>;
}[TraceEventType];

/** `sequence` counts from 0 within a task and is the canonical order. */
export type TraceEvent = TraceEntry & Readonly<{ eventId: string; sequence: number; at: string }>;

export type Tracer = (entry: TraceEntry) => void;

/** The mode that a task's last decision left it in. */
export const modeOf = (trace: readonly TraceEvent[]): ExecutionMode =>
  trace.findLast((event) => event.type === "governance_decision")?.payload.execution_mode ??
  "normal";
