import * as z from "zod";
import type { Razor } from "../../../core/engine/razor";
import type { Language } from "../../../core/ports/language";
import { nearestLanguage } from "../../../core/ports/language-tag";
import { draftSchema, type WorkflowDraft } from "../contract";
import { isVeto, matches } from "../design-rules";
import { worstCase } from "../graph";
import { weightOf } from "../step-models";
import { forgeWords } from "../words";
import { costRules } from "./cost-rules";
import { loopRules } from "./loop-rules";
import type { AuditContext, AuditRules, Flaw } from "./rule";
import { safetyRules } from "./safety-rules";
import { namingRules, upkeepRules } from "./upkeep-rules";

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

const antiPatterns: AuditRules = (draft, { designRules = [] }) =>
  designRules
    .filter((known) => matches(known, draft))
    .map((known) => ({
      rule: "anti-pattern",
      fix: known.fix,
      seen: known.evidence.length,
      isVeto: isVeto(known),
    }));

const isWarning = (flaw: Flaw): boolean =>
  flaw.rule === "no-room-to-start" || (flaw.rule === "anti-pattern" && !flaw.isVeto);

function flawsIn(draft: WorkflowDraft, context: AuditContext): Flaw[] {
  const misnamed = [...namingRules(draft)];
  if (misnamed.length > 0) return misnamed;
  const rules: AuditRules[] = [costRules, loopRules, safetyRules, upkeepRules, antiPatterns];
  return rules.flatMap((check) => [...check(draft, context)]);
}

/** Judges any value as a workflow. It is computed: the same draft always gets the same report. */
export function audit(value: unknown, context: AuditContext, language: Language): AuditReport {
  const words = forgeWords(language).audit;
  const { data: draft, error } = draftSchema.safeParse(value, {
    error: (issue) => (issue.input === undefined ? "is missing" : undefined),
  });
  const flaws: Flaw[] = draft
    ? flawsIn(draft, context)
    : error.issues.map(({ path, message }) => ({
        rule: "invalid-draft",
        place: path.join(".") || "JSON",
        detail: message,
      }));

  const [fixes, warnings] = [new Map<string, string>(), new Set<string>()];
  for (const flaw of flaws) {
    const message = (words.rules[flaw.rule] as (facts: Flaw) => string)(flaw);
    if (isWarning(flaw)) warnings.add(message);
    else fixes.set(message, flaw.rule);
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

/** The same with this vault's providers and types, in the language of its notes. */
export const auditIn = async (
  razor: Razor,
  value: unknown,
  known: Omit<AuditContext, "weightOf"> = {},
): Promise<AuditReport> =>
  audit(
    value,
    {
      ...known,
      noteTypes: (await razor.types.load()).ids,
      weightOf: (model) => weightOf(razor, model),
    },
    nearestLanguage(razor.noteLanguage),
  );
