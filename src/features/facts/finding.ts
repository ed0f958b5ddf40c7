import * as z from "zod";

export const FACT_VERIFICATION = "FactVerification";

export const VERDICTS = ["supported", "refuted", "unverifiable"] as const;
export type Verdict = (typeof VERDICTS)[number];

/** What a model may take a sentence for, other than a claim about the world. */
export const NO_CLAIMS = ["opinion", "instruction", "example", "fragment"] as const;
export type NoClaim = (typeof NO_CLAIMS)[number];

export const OUTCOMES = [...VERDICTS, ...NO_CLAIMS] as const;
export type ClaimOutcome = (typeof OUTCOMES)[number];

/** `quote` is null for a page that a vendor's search cited, whose text we never saw. */
const cited = { title: z.string(), quote: z.string().nullable() };

const citationSchema = z.union([
  z.object({ url: z.string(), ...cited }),
  z.object({ path: z.string(), page: z.number().optional(), ...cited }),
]);

export type FindingCitation = z.infer<typeof citationSchema>;

/** `place` is there when the same words stand elsewhere in the note. */
const named = { claim: z.string(), place: z.string().optional() };

const findingSchema = z.object({
  ...named,
  verdict: z.enum(VERDICTS),
  /** One sentence of a model's. Empty if it gave none that may be shown. */
  reason: z.string().default(""),
  sources: z.array(citationSchema),
});

export type Finding = z.infer<typeof findingSchema>;

const skippedSchema = z.object({ ...named, kind: z.enum([...NO_CLAIMS, "question"]) });

export type SkippedText = z.infer<typeof skippedSchema>;
export type SkipKind = SkippedText["kind"];

/** What one run found. */
export const factReportSchema = z.object({
  claims: z.array(findingSchema),
  skipped: z.array(skippedSchema).default([]),
  /** How many were not paid for, since neither they nor their evidence had changed. */
  unchanged: z.number().default(0),
  /** HTML that a vendor's terms require beside its results. */
  suggestions: z.array(z.string()),
});

export type FactReport = z.infer<typeof factReportSchema>;

/** What a model said of one sentence, with only those sources that code could confirm. */
export type ClaimJudgement = Readonly<{
  verdict: ClaimOutcome;
  reason: string;
  sources: FindingCitation[];
}>;

export const isVerdict = (outcome: ClaimOutcome): outcome is Verdict =>
  VERDICTS.some((verdict) => verdict === outcome);

/** The one way to a judgement: a verdict stands only on a source, and no source stands for nothing. */
export function judgementOf(
  verdict: ClaimOutcome,
  reason = "",
  sources: FindingCitation[] = [],
): ClaimJudgement {
  if (!isVerdict(verdict)) return { verdict, reason: "", sources: [] };
  if (verdict === "unverifiable") return { verdict, reason, sources: [] };
  // Its reason would argue for the verdict that fell.
  return sources.length === 0 ? judgementOf("unverifiable") : { verdict, reason, sources };
}

type Named = Readonly<{ claim: string; place?: string }>;

/** By which an entry is known. */
export const labelOf = ({ claim, place }: Named): string =>
  place === undefined ? claim : `${claim} (${place})`;

/** Parts judged sentences into findings and those that were skipped. */
export function sortedOut(
  judged: readonly (Named & ClaimJudgement)[],
): Pick<FactReport, "claims" | "skipped"> {
  const sorted: Pick<FactReport, "claims" | "skipped"> = { claims: [], skipped: [] };
  for (const { claim, place, verdict, reason, sources } of judged) {
    const name = { claim, ...(place !== undefined && { place }) };
    if (isVerdict(verdict)) sorted.claims.push({ ...name, verdict, reason, sources });
    else sorted.skipped.push({ ...name, kind: verdict });
  }
  return sorted;
}

export const countVerdicts = (findings: readonly Finding[]): Record<Verdict, number> => {
  const counts = { supported: 0, refuted: 0, unverifiable: 0 };
  for (const { verdict } of findings) counts[verdict]++;
  return counts;
};
