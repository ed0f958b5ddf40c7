import type { NoFacts } from "../ports/problem";

declare module "../ports/problem" {
  interface ProblemKinds {
    "damaged-file": { path: string; keptAs: string; detail: string };
    "newer-format": { path: string; version: number };
    "vault-busy": { device: string; processId: number | null };
    "claim-lost": NoFacts;
  }
}
