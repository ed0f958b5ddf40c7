import type { NoFacts } from "../../core/ports/problem";

declare module "../../core/ports/problem" {
  interface ProblemKinds {
    "workflow-not-found": { name: string };
    /** `detail` is the parser's. */
    "workflow-unreadable": { name: string; detail: string };
    /** `fixes` are worded already. */
    "workflow-rejected": { name: string; fixes: readonly string[] };
    "workflow-needs-evidence": NoFacts;
    "forge-stalled": NoFacts;
    "failure-not-found": { fingerprint: string };
  }
}
