import * as z from "zod";
import type { Razor } from "../../core/engine/razor";
import { hashJson } from "../../core/storage/hash";
import { stepOf, tokensOf, type Step, type WorkflowDraft } from "./contract";

export const CAUSES = ["prompt", "topology", "condition", "permission", "budget"] as const;
export type Cause = (typeof CAUSES)[number];

/** What an audit looks for, with no model. */
const patternSchema = z.union([
  z.object({ kind: z.literal("small-step"), tools: z.string(), tokens: z.number() }),
  z.object({ kind: z.literal("same-step"), hash: z.string() }),
  z.object({ kind: z.literal("same-design"), hash: z.string() }),
]);

type Pattern = z.infer<typeof patternSchema>;

export const designRuleSchema = z.object({
  id: z.string(),
  cause: z.enum(CAUSES),
  /** The rule for designers, and what to do about the anti-pattern, in a model's words. */
  rule: z.string(),
  fix: z.string(),
  conditions: patternSchema,
  /** One entry for each rehearsal in which it failed. */
  evidence: z.array(
    z.object({ taskId: z.string(), signature: z.string(), fingerprints: z.array(z.string()) }),
  ),
});

/** What a failed rehearsal taught. It feeds later designs, and its pattern later audits. */
export type DesignRule = z.infer<typeof designRuleSchema>;

/** One failure may be chance. */
export const isVeto = ({ evidence }: DesignRule): boolean => evidence.length > 1;

const toolsOf = ({ tools }: Step): string => [...new Set(tools)].sort().join();
const stepHash = (step: Step): string =>
  hashJson([step.system_prompt, step.outputs, toolsOf(step)]).slice(0, 16);
const designHash = ({ nodes, edges, budgets }: WorkflowDraft): string =>
  hashJson([nodes.map(stepHash), edges, budgets]).slice(0, 16);

/** The narrowest description of what failed, so that a rule vetoes no design that differs where it matters. */
export function patternOf(
  draft: WorkflowDraft,
  stepId: string,
  reason: string,
  cause: Cause,
): Pattern {
  const step = stepOf(draft, stepId);
  if (step && reason === "step-budget")
    return { kind: "small-step", tools: toolsOf(step), tokens: tokensOf(draft, step) ?? 0 };
  if (step && cause === "prompt" && reason === "unusable-reply")
    return { kind: "same-step", hash: stepHash(step) };
  return { kind: "same-design", hash: designHash(draft) };
}

export function matches({ conditions: pattern }: DesignRule, draft: WorkflowDraft): boolean {
  switch (pattern.kind) {
    case "small-step":
      return draft.nodes.some(
        (step) => toolsOf(step) === pattern.tools && (tokensOf(draft, step) ?? 0) <= pattern.tokens,
      );
    case "same-step":
      return draft.nodes.some((step) => stepHash(step) === pattern.hash);
    case "same-design":
      return designHash(draft) === pattern.hash;
  }
}

const COLLECTION = "design_rules";

/** The rules of every forge so far, the best attested first. */
export async function designRulesIn({ records }: Razor): Promise<DesignRule[]> {
  return [...(await records.all(COLLECTION)).values()]
    .flatMap((value) => designRuleSchema.safeParse(value).data ?? [])
    .sort((a, b) => b.evidence.length - a.evidence.length);
}

/**
 * Call it while the vault's lock is held. A known rule takes the new words, and keeps its evidence.
 * Adding one twice changes nothing.
 */
export async function addRules(razor: Razor, rules: readonly DesignRule[]): Promise<void> {
  for (const rule of rules) {
    const earlier = (await designRulesIn(razor)).find(({ id }) => id === rule.id)?.evidence ?? [];
    const byTask = new Map([...earlier, ...rule.evidence].map((entry) => [entry.taskId, entry]));
    await razor.records.set(COLLECTION, rule.id, { ...rule, evidence: [...byTask.values()] });
  }
}

export async function forgetRules(razor: Razor, ids: readonly string[]): Promise<void> {
  const edits = ids.map((key) => ({ collection: COLLECTION, key, after: null }));
  await razor.queue.withVaultLock(() => razor.records.setMany(edits));
  razor.notify("forge");
}
