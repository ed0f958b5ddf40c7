import type { TraceEventType, TracePayloads } from "../trace/events";

/** A sentence for each type of event. A decision is told by its narrative template. */
export type EventWords = {
  readonly [Type in Exclude<TraceEventType, "governance_decision">]: (
    payload: TracePayloads[Type],
  ) => string;
};
