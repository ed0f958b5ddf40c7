import type { NoFacts } from "../../core/ports/problem";

declare module "../../core/ports/problem" {
  interface ProblemKinds {
    "dedup-locked": { path: string; clusterId: string; others: string[] };
    /** The note that a held body repeats has moved or gone. */
    "duplicate-gone": NoFacts;
    "too-few-notes": NoFacts;
    "same-note": { path: string };
    "symlinked-note": { path: string; link: string };
    "changed-since-review": NoFacts;
    "link-not-redirectable": { path: string; link: string };
    "ruling-not-found": NoFacts;
  }
}
