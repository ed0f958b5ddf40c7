import type { NoFacts } from "../../core/ports/problem";

declare module "../../core/ports/problem" {
  interface ProblemKinds {
    "workflow-not-found": { name: string };
    /** `detail` is the parser's. */
    "workflow-unreadable": { name: string; detail: string };
    /** `fixes` are worded already. */
    "workflow-rejected": { name: string; fixes: readonly string[] };
    "workflow-budget-too-low": { name: string; least: number };
    "workflow-needs-evidence": NoFacts;
    "forge-stalled": NoFacts;
    "forge-cramped": NoFacts;
    "design-rule-not-found": { id: string };
    "failure-not-found": { fingerprint: string };
  }
}
