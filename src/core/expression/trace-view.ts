import { hashJson } from "../storage/hash";
import type { TraceEvent, TraceEventType } from "../trace/events";

/** What is explained: a task, or a group with the events of all its tasks. Their order is free. */
export interface Trace {
  readonly id: string;
  readonly events: readonly TraceEvent[];
}

/** Each type's weight in salience, and the list of `trace_summary.json` that holds its events. */
export const EVENT_TYPES = {
  governance_decision: { weight: 3, list: "governance_decisions" },
  plan_switch: { weight: 2.5, list: "plan_switches" },
  workflow_stopped: { weight: 2.5, list: "workflow_stops" },
  agent_report: { weight: 2, list: "agent_reports" },
  changes_applied: { weight: 2, list: "changes_applied" },
  proposal_checked: { weight: 2, list: "proposal_checks" },
  check_overruled: { weight: 3, list: "checks_overruled" },
  warnings_accepted: { weight: 2, list: "warnings_accepted" },
  lessons_applied: { weight: 2, list: "lessons_applied" },
  task_finished: { weight: 1.5, list: "task_finishes" },
  forge_step: { weight: 1.5, list: "forge_steps" },
  workflow_step: { weight: 1.5, list: "workflow_steps" },
  tool_call: { weight: 1, list: "tool_calls" },
  cost_predicted: { weight: 1, list: "cost_predictions" },
  reply_reused: { weight: 1, list: "replies_reused" },
  task_started: { weight: 0.5, list: "task_starts" },
  task_queued: { weight: 0.5, list: "tasks_queued" },
} as const satisfies Record<TraceEventType, { weight: number; list: string }>;

export type Evidence = Readonly<{ event_id: string; trace_offset: string; type: TraceEventType }>;

/** An event with its place in the canonical order, and the pointer to it. */
export type Placed = TraceEvent &
  Readonly<{ taskId: string; position: number; evidence: Evidence }>;

/** By code unit: `localeCompare` would differ from host to host. */
export const byText = (a: string, b: string): number => Number(a > b) - Number(a < b);

const taskOf = ({ eventId }: TraceEvent): string => eventId.slice(0, eventId.lastIndexOf("/"));

/** A step's name may hold the user's words. */
const withoutText = (event: TraceEvent): TraceEvent =>
  event.type === "reply_reused"
    ? { ...event, payload: { step: hashJson(event.payload.step).slice(0, 8) } }
    : event;

/** The canonical order: by task, oldest first, then by sequence. Events of a later version are left out. */
export function inOrder({ events }: Trace): Placed[] {
  const counts = new Map<TraceEventType, number>();
  return events
    .filter(({ type }) => Object.hasOwn(EVENT_TYPES, type))
    .map((event) => ({ ...withoutText(event), taskId: taskOf(event) }))
    .sort((a, b) => byText(a.taskId, b.taskId) || a.sequence - b.sequence)
    .map((event, position) => {
      const { type, eventId } = event;
      const index = counts.get(type) ?? 0;
      counts.set(type, index + 1);
      const trace_offset = `${EVENT_TYPES[type].list}[${index}]`;
      return { ...event, position, evidence: { event_id: eventId, trace_offset, type } };
    });
}

export type EventOf<Type extends TraceEventType> = Extract<Placed, { type: Type }>;

export const ofType = <Type extends TraceEventType>(
  events: readonly Placed[],
  type: Type,
): EventOf<Type>[] => events.filter((event): event is EventOf<Type> => event.type === type);

/** Raised whenever a part would give another output for the same trace. */
const VERSIONS = {
  trace: 1,
  plan: 1,
  decisions: 1,
  salience: 1,
  summary: 1,
  narrative: 1,
  cost: 1,
  compare: 1,
  export: 1,
} as const;

type Part = keyof typeof VERSIONS;

export type Sealed<Name extends Part, Body> = Readonly<
  Body & Record<`${Name}_version`, string> & Record<`${Name}_hash`, string>
>;

/** Adds the part's version, and the hash of both. */
export function seal<Name extends Part, Body extends object>(
  name: Name,
  body: Body,
): Sealed<Name, Body> {
  const versioned = { ...body, [`${name}_version`]: String(VERSIONS[name]) };
  return { ...versioned, [`${name}_hash`]: hashJson(versioned) } as Sealed<Name, Body>;
}
