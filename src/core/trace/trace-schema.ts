import * as z from "zod";
import type { ProblemCode } from "../ports/problem";
import { governance } from "./decisions";
import type { TraceEvent } from "./events";

const envelope = z.object({
  eventId: z.string(),
  sequence: z.int(),
  at: z.string(),
  type: z.string(),
  severity: z.literal([1, 2, 3]),
  payload: z.looseObject({}),
});

/** A decision that was stored without a mode has its problem's code for a trigger. */
function withMode(event: TraceEvent): TraceEvent {
  if (event.type !== "governance_decision" || Object.hasOwn(event.payload, "execution_mode"))
    return event;
  const { decision, trigger } = event.payload;
  const cause = trigger as string as ProblemCode | "user";
  return { ...event, payload: { ...event.payload, ...governance(decision, cause, "normal") } };
}

/** Checks what every event shares, so that a trace with later kinds of event still opens. */
export const traceSchema = z.array(
  z.custom<TraceEvent>((event) => envelope.safeParse(event).success).transform(withMode),
);
