import type { Language } from "../ports/language";
import type { TraceEventType } from "../trace/events";
import { costReportOf, type CostReport } from "./cost";
import { narrativeOf, type Narrative } from "./narrative";
import { salienceOf, type Salience } from "./salience";
import { summaryOf, type Summary } from "./summary";
import {
  EVENT_TYPES,
  inOrder,
  ofType,
  seal,
  type Evidence,
  type Placed,
  type Sealed,
  type Trace,
} from "./trace-view";

export type ListedEvent = Readonly<{
  event_id: string;
  sequence: number;
  at: string;
  type: TraceEventType;
  severity: number;
  payload: object;
}>;

type Lists = Record<(typeof EVENT_TYPES)[TraceEventType]["list"], readonly ListedEvent[]>;

/** The events, in the lists that every `trace_offset` points into. */
export type TraceSummary = Sealed<"trace", { task_id: string; event_count: number } & Lists>;

export interface Explanation {
  readonly task_id: string;
  readonly trace: TraceSummary;
  readonly salience: Salience;
  readonly summary: Summary;
  readonly narrative: Narrative;
  readonly cost: CostReport;
}

const listed = ({ eventId, sequence, at, type, severity, payload }: Placed): ListedEvent => ({
  event_id: eventId,
  sequence,
  at,
  type,
  severity,
  payload,
});

function traceSummaryOf(trace: Trace): TraceSummary {
  const events = inOrder(trace);
  const types = Object.keys(EVENT_TYPES) as TraceEventType[];
  const lists = types.map((type) => [EVENT_TYPES[type].list, ofType(events, type).map(listed)]);
  return seal("trace", {
    task_id: trace.id,
    event_count: events.length,
    ...(Object.fromEntries(lists) as Lists),
  });
}

/** The event that a line of a summary rests on. */
export const eventAt = (
  trace: TraceSummary,
  { type, event_id }: Evidence,
): ListedEvent | undefined =>
  trace[EVENT_TYPES[type].list].find((event) => event.event_id === event_id);

export const explain = (trace: Trace, language: Language): Explanation => ({
  task_id: trace.id,
  trace: traceSummaryOf(trace),
  salience: salienceOf(trace),
  summary: summaryOf(trace, language),
  narrative: narrativeOf(trace, language),
  cost: costReportOf(trace),
});
