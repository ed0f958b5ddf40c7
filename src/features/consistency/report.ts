import * as z from "zod";
import type { Review } from "../../core/queue/reviews";
import { problemSchema } from "../../core/queue/task";
import { CHECK_RESULTS } from "../../core/queue/task-handler";

export const CONSISTENCY_CHECK = "ConsistencyCheck";

/** Against the map note, the principles note and related notes. */
export const CHECK_IDS = ["CV-1", "CV-2", "CV-3"] as const;
export type CheckId = (typeof CHECK_IDS)[number];

export const ORIGINS = ["update", "integration"] as const;
export type CheckOrigin = (typeof ORIGINS)[number];

export const SUMMARY_CHARACTERS = 100;

export const contradictionSchema = z.object({
  noteQuote: z.string(),
  /** The note on the other side. */
  path: z.string(),
  otherQuote: z.string(),
  /** In the model's words. */
  reason: z.string(),
});

/** A conflict. Code found both quotations, and gives them in their notes' own wording. */
export type Contradiction = z.infer<typeof contradictionSchema>;

const warningSchema = z.union([
  z.object({ kind: z.enum(["no-map", "no-principles", "no-related"]) }),
  z.object({
    kind: z.enum(["not-listed", "withheld", "too-long", "unconfirmed"]),
    path: z.string(),
  }),
  /** A real conflict, in text that the proposal leaves alone. */
  contradictionSchema.extend({ kind: z.literal("old-conflict") }),
  z.object({ kind: z.literal("not-run"), problem: problemSchema }),
]);

export type CheckWarning = z.infer<typeof warningSchema>;

const checkSchema = z.object({
  id: z.enum(CHECK_IDS),
  result: z.enum(CHECK_RESULTS),
  /** The notes in which the model found no conflict. */
  agreeing: z.array(z.string()),
  findings: z.array(contradictionSchema),
  warnings: z.array(warningSchema),
});

export type Check = z.infer<typeof checkSchema>;

export const reportSchema = z.object({
  path: z.string(),
  origin: z.enum(ORIGINS),
  summary: z.string(),
  checks: z.array(checkSchema),
  verdict: z.enum(CHECK_RESULTS),
  /** Only case, spacing or punctuation changed, so nothing was compared. */
  isCosmetic: z.boolean().optional(),
  /** The related notes of which only passages were read. */
  readInPart: z.array(z.string()).optional(),
});

export type ConsistencyReport = z.infer<typeof reportSchema>;

/** The report on a held proposal. Null if it was not checked. */
export const reportIn = ({ check }: Review): ConsistencyReport | null =>
  reportSchema.safeParse(check?.report).data ?? null;

/** Every confirmed conflict, whether it fails the check or is an old one. */
export const conflictsOf = ({ findings, warnings }: Check): Contradiction[] => [
  ...findings,
  ...warnings.filter((warning) => warning.kind === "old-conflict"),
];

export const hasConflict = ({ checks }: ConsistencyReport): boolean =>
  checks.some((check) => conflictsOf(check).length > 0);

export const warnsOf = ({ checks }: ConsistencyReport, ...kinds: CheckWarning["kind"][]): boolean =>
  checks.some(({ warnings }) => warnings.some(({ kind }) => kinds.includes(kind)));
