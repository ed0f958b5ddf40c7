import type { ExecutionMode } from "../trace/decisions";
import {
  byText,
  EVENT_TYPES,
  inOrder,
  seal,
  type Placed,
  type Sealed,
  type Trace,
} from "./trace-view";

const MODE_WEIGHTS: Readonly<Record<ExecutionMode, number>> = {
  paused: 10,
  degraded: 8,
  minimal: 6,
  normal: 4,
};
const RECENCY_WEIGHT = 0.1;

/** Only a decision has a mode. The first of `count` events has a recency of 0, and the last of 1. */
export function scoreOf(event: Placed, count: number): number {
  const mode =
    event.type === "governance_decision" ? MODE_WEIGHTS[event.payload.execution_mode] : 0;
  const recency = count > 1 ? event.position / (count - 1) : 1;
  return event.severity * EVENT_TYPES[event.type].weight + mode + RECENCY_WEIGHT * recency;
}

/** All of a trace's events, the most salient first. */
export const ranked = (events: readonly Placed[]): Placed[] =>
  events
    .map((event) => ({ event, score: scoreOf(event, events.length) }))
    .sort((a, b) => b.score - a.score || byText(a.event.eventId, b.event.eventId))
    .map(({ event }) => event);

export type Salience = Sealed<"salience", { ranked_event_ids: readonly string[] }>;

export const salienceOf = (trace: Trace): Salience =>
  seal("salience", { ranked_event_ids: ranked(inOrder(trace)).map(({ eventId }) => eventId) });
