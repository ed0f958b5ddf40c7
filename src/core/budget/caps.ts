import * as z from "zod";
import type { Host } from "../ports/host";
import type { ExecutionMode } from "../trace/decisions";

export const CAP_UNITS = ["usd", "tokens"] as const;
export type CapUnit = (typeof CAP_UNITS)[number];

/** The caps that are settings. A task outside any group is a group of one. */
export const SAVED_SCOPES = ["day", "month", "group"] as const;
export type SavedScope = (typeof SAVED_SCOPES)[number];

/** `run` is one use of the command line. */
export type CapScope = SavedScope | "run";

const limits = {
  usd: z.number().nonnegative().nullable().default(null),
  tokens: z.int().nonnegative().nullable().default(null),
};

const capSchema = z.object(limits).prefault({});

/** Null is no limit. */
export type Cap = z.output<typeof capSchema>;

/** A misspelt key would be a cap that does not hold. */
const exactCap = z.strictObject(limits).prefault({});

export const capsSchema = z
  .strictObject({ day: exactCap, month: exactCap, group: exactCap })
  .prefault({});

export type Caps = Readonly<Record<SavedScope, Cap>>;

export function strictest(all: readonly Caps[]): Caps {
  const least = (scope: SavedScope, unit: CapUnit): number | null => {
    const set = all.flatMap((caps) => caps[scope][unit] ?? []);
    return set.length > 0 ? Math.min(...set) : null;
  };
  const cap = (scope: SavedScope): Cap => ({
    usd: least(scope, "usd"),
    tokens: least(scope, "tokens"),
  });
  return { day: cap("day"), month: cap("month"), group: cap("group") };
}

export const NO_CAPS = strictest([]);

type Limit = readonly [SavedScope, CapUnit, number];

export const limitsIn = (caps: Caps): Limit[] =>
  SAVED_SCOPES.flatMap((scope) =>
    CAP_UNITS.flatMap((unit): Limit[] => {
      const limit = caps[scope][unit];
      return limit === null ? [] : [[scope, unit, limit]];
    }),
  );

export const hasLimits = (caps: Caps): boolean => limitsIn(caps).length > 0;

export function keepLimits(caps: Caps, isKept: (limit: Limit) => boolean): Caps {
  const kept = strictest([]);
  for (const [scope, unit, limit] of limitsIn(caps).filter(isKept)) kept[scope][unit] = limit;
  return kept;
}

export const allowsMore = (caps: Caps, [scope, unit, limit]: Limit): boolean =>
  (caps[scope][unit] ?? Infinity) > limit;

/** Whether `caps` allow anything that `than` do not. */
export const isLooser = (caps: Caps, than: Caps): boolean =>
  limitsIn(than).some((limit) => allowsMore(caps, limit));

/** A device's own. Its caps are those that version 0.1.0 saved. */
export const budgetSettingsSchema = z.looseObject({
  day: capSchema,
  month: capSchema,
  group: capSchema,
  /** Takes over as a cap nears. */
  cheaperProviderId: z.string().nullable().default(null),
});

export type BudgetSettings = z.output<typeof budgetSettingsSchema>;

export interface BudgetOptions {
  /** A cap on this process alone, beside those in the settings. */
  readonly runCap?: Cap;
  /** Set in a dry run, whose other writes go nowhere. Its calls are paid for all the same. */
  readonly real?: Pick<Host, "data" | "memory">;
}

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
