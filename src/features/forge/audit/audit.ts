import * as z from "zod";
import type { Language } from "../../../core/notes/node-types";
import { draftSchema, type WorkflowDraft } from "../contract";
import { isVeto, matches } from "../design-rules";
import { worstCase } from "../graph";
import { costRules } from "./cost-rules";
import type { AuditContext, Finding, Rules, RuleWords } from "./finding";
import { loopRules } from "./loop-rules";
import { safetyRules } from "./safety-rules";
import { namingRules, upkeepRules } from "./upkeep-rules";
import { ruleWordsEn } from "./words-en";
import { ruleWordsZh } from "./words-zh";

const WORDS: Readonly<Record<Language, RuleWords>> = { en: ruleWordsEn, zh: ruleWordsZh };

export const auditReportSchema = z.object({
  decision: z.enum(["Pass", "Reject"]),
  required_fixes: z.array(z.string()),
  /** The rule behind each fix, in the same order. */
  rules: z.array(z.string()),
  warnings: z.array(z.string()),
  reason: z.string(),
  risks_to_validate: z.array(z.string()),
  worst_case: z
    .object({ tokens: z.number(), max_turns: z.number(), tool_calls: z.number() })
    .nullable(),
});

export type AuditReport = z.infer<typeof auditReportSchema>;

const antiPatterns: Rules = (draft, { designRules = [] }) =>
  designRules
    .filter((known) => matches(known, draft))
    .map((known) => ({
      rule: "anti-pattern",
      fix: known.fix,
      seen: known.evidence.length,
      isVeto: isVeto(known),
    }));

function findingsIn(draft: WorkflowDraft, context: AuditContext): Finding[] {
  const misnamed = [...namingRules(draft)];
  if (misnamed.length > 0) return misnamed;
  const rules: Rules[] = [costRules, loopRules, safetyRules, upkeepRules, antiPatterns];
  return rules.flatMap((check) => [...check(draft, context)]);
}

/** Judges any value as a workflow. It is computed: the same draft always gets the same report. */
export function audit(value: unknown, context: AuditContext, language: Language): AuditReport {
  const words = WORDS[language];
  const { data: draft, error } = draftSchema.safeParse(value, {
    error: (issue) => (issue.input === undefined ? "is missing" : undefined),
  });
  const findings: Finding[] = draft
    ? findingsIn(draft, context)
    : error.issues.map(({ path, message }) => ({
        rule: "invalid-draft",
        place: path.join(".") || "JSON",
        detail: message,
      }));

  const [fixes, warnings] = [new Map<string, string>(), new Set<string>()];
  for (const finding of findings) {
    const message = (words.rules[finding.rule] as (facts: Finding) => string)(finding);
    if (finding.rule === "anti-pattern" && !finding.isVeto) warnings.add(message);
    else fixes.set(message, finding.rule);
  }
  const worst = draft && fixes.size === 0 ? worstCase(draft) : null;
  return {
    decision: worst ? "Pass" : "Reject",
    required_fixes: [...fixes.keys()],
    rules: [...fixes.values()],
    warnings: [...warnings],
    reason: worst ? words.passed(worst.tokens, worst.max_turns) : words.rejected(fixes.size),
    risks_to_validate: [...(draft?.risk_hypotheses ?? []), ...warnings],
    worst_case: worst,
  };
}
