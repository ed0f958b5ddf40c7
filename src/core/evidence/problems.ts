declare module "../ports/problem" {
  interface ProblemKinds {
    /** The profile has no `grounded_search` of its own, and no evidence source is paired with it. */
    "no-evidence-source": { provider: string };
    "grounding-not-accepted": { provider: string };
    "no-source-notes": { folder: string };
    "local-only-evidence": { path: string };
    "evidence-address": { service: string };
    /** `detail` is the service's own text, on one short line. */
    "evidence-refused": { service: string; address: string; status: number; detail: string };
    "evidence-busy": { service: string; waitMs: number | null };
    "evidence-down": { service: string; address: string; detail: string };
    "searxng-json-off": { address: string };
  }
}

export {};
