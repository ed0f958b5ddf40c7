import * as z from "zod";
import type { ExecutionMode } from "../trace/decisions";

export const CAP_UNITS = ["usd", "tokens"] as const;
export type CapUnit = (typeof CAP_UNITS)[number];

/** The caps that are settings. A task outside any group is a group of one. */
export const STANDING_SCOPES = ["day", "month", "group"] as const;
export type StandingScope = (typeof STANDING_SCOPES)[number];

/** `run` is one use of the command line. */
export type CapScope = StandingScope | "run";

const capSchema = z
  .object({
    usd: z.number().nonnegative().nullable().default(null),
    tokens: z.int().nonnegative().nullable().default(null),
  })
  .prefault({});

/** Null is no limit. */
export type Cap = z.output<typeof capSchema>;

export const budgetSettingsSchema = z.looseObject({
  day: capSchema,
  month: capSchema,
  group: capSchema,
  /** Takes over as a cap nears. */
  cheaperProviderId: z.string().nullable().default(null),
});

export type BudgetSettings = z.output<typeof budgetSettingsSchema>;

/** One limit, and how much of it is gone. */
export type Gauge = Readonly<{ scope: CapScope; unit: CapUnit; limit: number; spent: number }>;

/** The share of its fullest cap from which the queue is in each mode. */
export const MODE_SHARES = { degraded: 0.7, minimal: 0.9 } as const;

/** `paused` is not among them: a call pauses its task by not fitting. */
export type WorkingMode = Exclude<ExecutionMode, "paused">;

export function modeAt(gauges: readonly Gauge[]): WorkingMode {
  const reaches = (share: number): boolean =>
    gauges.some(({ spent, limit }) => spent > 0 && spent >= share * limit);
  if (reaches(MODE_SHARES.minimal)) return "minimal";
  return reaches(MODE_SHARES.degraded) ? "degraded" : "normal";
}
