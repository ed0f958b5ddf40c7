declare module "../../core/ports/problem" {
  interface ProblemKinds {
    /** The profile has no `grounded_search` of its own, and no evidence source is paired with it. */
    "no-evidence-source": { provider: string };
    "grounding-not-accepted": { provider: string };
    "no-source-notes": { folder: string };
    "local-only-evidence": { path: string };
    "no-claims": { path: string; inSelection: boolean };
    "too-many-claims": { path: string; claims: number; limit: number };
    /** Something left open at the note's end would swallow the section. */
    "note-left-open": { path: string };
  }
}

export {};
