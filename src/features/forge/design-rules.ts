import * as z from "zod";
import type { Razor } from "../../core/engine/razor";
import { ProblemError } from "../../core/ports/problem";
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
  /** What the next rehearsal made of it. Those that were stored before rules were tried stay untried. */
  status: z.enum(["untried", "borne_out", "dropped"]).default("untried"),
  /** The notes that its words may come from. */
  notes: z.array(z.string()).default([]),
});

/** What a failed rehearsal taught. Once borne out, it feeds later designs, and its pattern later audits. */
export type DesignRule = z.infer<typeof designRuleSchema>;

/** One failure may be chance. */
export const isVeto = ({ evidence, status }: DesignRule): boolean =>
  status === "borne_out" && evidence.length > 1;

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

const RULES_SHOWN = 8;

/** The rules of every forge so far, the best attested first. */
export async function designRulesIn({ records }: Razor): Promise<DesignRule[]> {
  return [...(await records.all(COLLECTION)).values()]
    .flatMap((value) => designRuleSchema.safeParse(value).data ?? [])
    .sort((a, b) => b.evidence.length - a.evidence.length);
}

/** Whether it was learned from notes that are still there and may go anywhere, as a later workflow may. */
async function mayGoAnywhere({ catalog, privacy }: Razor, { notes }: DesignRule): Promise<boolean> {
  const index = await catalog.index();
  for (const path of notes)
    if (!index.at(path) || !(await privacy.allows(path, false))) return false;
  return true;
}

/** The rules for a designer. */
export async function rulesToShow(razor: Razor): Promise<DesignRule[]> {
  const shown: DesignRule[] = [];
  for (const rule of await designRulesIn(razor)) {
    if (shown.length === RULES_SHOWN) break;
    if (rule.status === "borne_out" && (await mayGoAnywhere(razor, rule))) shown.push(rule);
  }
  return shown;
}

/** The rules for a forge's audit, whose findings reach the designer and the saved note. A private one has no words. */
export async function rulesToAudit(razor: Razor): Promise<DesignRule[]> {
  const rules: DesignRule[] = [];
  for (const rule of await designRulesIn(razor))
    rules.push((await mayGoAnywhere(razor, rule)) ? rule : { ...rule, rule: "", fix: "" });
  return rules;
}

/**
 * Keeps the rules that were borne out. Of any other, only the failure counts, and only towards a rule
 * that is kept already. Call it while the vault's lock is held. Doing it twice changes nothing.
 */
export async function keepRules(razor: Razor, rules: readonly DesignRule[]): Promise<void> {
  for (const rule of rules) {
    const known = (await designRulesIn(razor)).find(({ id }) => id === rule.id);
    const kept = rule.status === "borne_out" && rule.rule !== "" ? rule : known;
    if (!kept) continue;
    const all = [...(known?.evidence ?? []), ...rule.evidence];
    const evidence = [...new Map(all.map((entry) => [entry.taskId, entry])).values()];
    await razor.records.set(COLLECTION, rule.id, { ...kept, evidence });
  }
}

export async function forgetRules(razor: Razor, ids: readonly string[]): Promise<void> {
  const known = await razor.records.all(COLLECTION);
  const id = ids.find((one) => !known.has(one));
  if (id !== undefined) throw new ProblemError({ code: "design-rule-not-found", id });
  const edits = ids.map((key) => ({ collection: COLLECTION, key, after: null }));
  await razor.queue.withVaultLock(() => razor.records.setMany(edits));
  razor.notify("forge");
}
