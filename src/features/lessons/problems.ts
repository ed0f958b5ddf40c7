import type { NoFacts } from "../../core/ports/problem";

declare module "../../core/ports/problem" {
  interface ProblemKinds {
    "candidate-malformed": {
      path: string;
      line: number;
      fault: "unclosed" | "json" | "field" | "too-long";
      /** The parser's words, or the field's name. */
      detail: string;
    };
    /** As a principle or an instruction, what was learned from `path` would reach more models than it may. */
    "lesson-private": { path: string };
    /** `parts` are keys of a lesson's draft. */
    "lesson-incomplete": { title: string; parts: readonly string[] };
    /** The feature that keeps principles or workflows is not in this build. */
    "carrier-unavailable": NoFacts;
    "no-candidates": NoFacts;
    "no-narrow-lessons": NoFacts;
    "no-lesson-plan": NoFacts;
    "no-correction": NoFacts;
  }
}
