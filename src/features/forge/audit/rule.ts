import type { Tool, WorkflowDraft } from "../contract";
import type { DesignRule } from "../design-rules";

/** Each rule, with the facts that its message needs. */
interface RuleFacts {
  "invalid-draft": { place: string; detail: string };
  "unknown-step": { step: string };
  "repeated-step": { step: string };
  "missing-budget": { budget: string };
  "worst-case": { budget: string; worst: number; limit: number };
  "over-requirement": { tokens: number; limit: number };
  "context-growth": { step: string; needed: number; limit: number };
  "heavy-model": { step: string; model: string };
  "unknown-model": { step: string; model: string };
  "unknown-note-type": { step: string; type: string };
  "unbounded-cycle": { steps: string };
  "tangled-loops": object;
  "no-stop": { stop: "success" | "retries_exhausted" };
  unreachable: { step: string };
  "dead-end": { step: string };
  preempted: { step: string; target: string };
  undecidable: { step: string; field: string };
  "ambiguous-edges": { step: string };
  uncovered: { step: string };
  "beyond-grant": { step: string; tool: Tool };
  "beyond-requirement": { step: string; tool: Tool };
  "unguarded-write": { step: string; writer: string };
  "blank-role": { step: string };
  "shared-role": { step: string; other: string };
  "judges-itself": { step: string };
  "unknown-field": { field: string };
  "mismatched-type": { field: string; type: string };
  /** Whatever the note. Only a warning, since a run whose steps say little may still fit. */
  "no-room-to-start": { step: string; needed: number; limit: number };
  /** A warning, unless it is a veto. */
  "anti-pattern": { fix: string; seen: number; isVeto: boolean };
}

type RuleId = keyof RuleFacts;

export type Flaw = { [Rule in RuleId]: Readonly<{ rule: Rule } & RuleFacts[Rule]> }[RuleId];

/** Each names the fault, then its fix. */
export type RuleWording = { readonly [Rule in RuleId]: (facts: RuleFacts[Rule]) => string };

/** What an audit knows beyond the draft. */
export interface AuditContext {
  /** A model's price beside the default one's. Null for a name that is no provider. */
  readonly weightOf: (model: string) => number | null;
  /** Left out, they are the built-in ones. */
  readonly noteTypes?: readonly string[];
  /** What the user's requirement allows. */
  readonly allowed?: Readonly<{ tools: readonly Tool[]; tokens: number }>;
  readonly designRules?: readonly DesignRule[];
}

export type AuditRules = (draft: WorkflowDraft, context: AuditContext) => Iterable<Flaw>;
