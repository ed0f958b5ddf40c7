import * as z from "zod";

export const VERDICTS = ["supported", "refuted", "unverifiable"] as const;
export type Verdict = (typeof VERDICTS)[number];

/** `quote` is null for a page that a vendor's search cited, whose text we never saw. */
const cited = { title: z.string(), quote: z.string().nullable() };

const citationSchema = z.union([
  z.object({ url: z.string(), ...cited }),
  z.object({ path: z.string(), ...cited }),
]);

export type FindingCitation = z.infer<typeof citationSchema>;

const findingSchema = z.object({
  claim: z.string(),
  verdict: z.enum(VERDICTS),
  sources: z.array(citationSchema),
});

export type Finding = z.infer<typeof findingSchema>;

/** What one run found. `suggestions` is HTML that a vendor's terms require beside its results. */
export const factReportSchema = z.object({
  claims: z.array(findingSchema),
  suggestions: z.array(z.string()),
});

export type FactReport = z.infer<typeof factReportSchema>;

/** The one way to a finding: a verdict stands only on a source, and no source stands for nothing. */
export const findingOf = (claim: string, verdict: Verdict, sources: FindingCitation[]): Finding =>
  verdict === "unverifiable" || sources.length === 0
    ? { claim, verdict: "unverifiable", sources: [] }
    : { claim, verdict, sources };

export const countVerdicts = (findings: readonly Finding[]): Record<Verdict, number> => {
  const counts = { supported: 0, refuted: 0, unverifiable: 0 };
  for (const { verdict } of findings) counts[verdict]++;
  return counts;
};
