import { noteNameOf } from "../notes/names";
import { costOf, type Cost } from "../trace/charges";
import type { TraceEventType, TracePayloads } from "../trace/events";
import { grouped, money } from "./figures";

/** A sentence for each type of event. A decision is told by its narrative template. */
export type EventWords = {
  readonly [Type in Exclude<TraceEventType, "governance_decision">]: (
    payload: TracePayloads[Type],
  ) => string;
};

const some = (count: number, noun: string): string =>
  `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

const cost = ({ tokens, usd }: Cost): string =>
  `${some(tokens, "token")}, ${usd === null ? "price unknown" : money(usd)}`;

function charged({ charge, usage }: TracePayloads["agent_report"]): string {
  if (!charge) return usage ? cost(costOf(usage, null)) : "usage unknown";
  if (charge.basis === "refused") return "not billed";
  return charge.basis === "reported"
    ? cost(charge)
    : `usage unknown, so charged as ${cost(charge)}`;
}

const VERDICTS = { pass: "passed", warn: "gave a warning", fail: "failed" };
const TOOL_OUTCOMES = { done: "used", refused: "was refused" };
const STOPS = {
  success: "succeeded",
  failure: "failed",
  escalate: "was handed to you",
  clarify: "stopped to ask you",
};

export const eventWordsEn: EventWords = {
  task_queued: ({ taskType }) => `Queued as ${taskType}.`,
  task_started: ({ attempt }) =>
    attempt === 1 ? "Started." : `Started again, as attempt ${attempt}.`,
  cost_predicted: (work) => `Predicted for ${work.purpose}: ${cost(costOf(work, work.rates))}.`,
  agent_report: (call) =>
    call.outcome === "valid"
      ? `${call.modelName} answered (${charged(call)}).`
      : `A call to ${call.modelName} ended in ${call.outcome} (${charged(call)}).`,
  plan_switch: ({ setting, from, to }) => {
    if (setting === "profile") return `Switched from ${from} to ${to}, to save money.`;
    if (setting === "proposal_check") return "Skipped the consistency check, to save money.";
    if (setting === "lessons") return "Left out your lessons, to save money.";
    return `Changed ${setting} from ${from} to ${to}, to suit the server.`;
  },
  reply_reused: () => "Used a saved result, at no cost.",
  proposal_checked: ({ verdict }) => `The consistency check ${VERDICTS[verdict]}.`,
  check_overruled: () => "You overruled the failed consistency check.",
  warnings_accepted: ({ warnings }) => `You accepted ${some(warnings.length, "warning")}.`,
  lessons_applied: ({ paths }) => `Applied your lessons: ${paths.map(noteNameOf).join(", ")}.`,
  workflow_step: ({ node, next }) => `Step ${node} answered, and led to ${next}.`,
  tool_call: ({ node, tool, outcome }) => `Step ${node} ${TOOL_OUTCOMES[outcome]} ${tool}.`,
  workflow_stopped: ({ outcome, reason }) => `The workflow ${STOPS[outcome]} (${reason}).`,
  forge_step: ({ step, iteration, stop, rehearsals }) => {
    if (stop) return `The forge ${stop === "success" ? "met" : "missed"} its thresholds (${stop}).`;
    if (rehearsals) return `Rehearsals passed: ${rehearsals.passed} of ${rehearsals.runs}.`;
    return `The forge finished its ${step} step, in iteration ${iteration}.`;
  },
  changes_applied: ({ files, linesAdded, linesRemoved, merged }) =>
    `Wrote ${some(files, "file")} (+${grouped(linesAdded)} −${grouped(linesRemoved)} lines)` +
    (merged > 0 ? `, merging ${grouped(merged)} with your newer text.` : "."),
  task_finished: ({ status }) => (status === "Completed" ? "Completed." : "Ended as failed."),
};
