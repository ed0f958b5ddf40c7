import * as z from "zod";
import type { TraceEvent } from "./events";

const envelope = z.object({
  eventId: z.string(),
  sequence: z.int(),
  at: z.string(),
  type: z.string(),
  severity: z.literal([1, 2, 3]),
  payload: z.looseObject({}),
});

/** Checks what every event shares, so that a trace with later kinds of event still opens. */
export const traceSchema = z.array(
  z.custom<TraceEvent>((event) => envelope.safeParse(event).success),
);
