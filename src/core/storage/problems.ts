import type { NoFacts } from "../ports/problem";

declare module "../ports/problem" {
  interface ProblemKinds {
    "damaged-file": { path: string; keptAs: string; detail: string };
    /** The file stays where it is. For `set-aside`, `detail` is where version 0.1.0 put it. */
    "needs-repair": {
      path: string;
      cause: "unreadable" | "missing" | "rewound" | "set-aside";
      detail: string;
    };
    "no-good-copy": { path: string };
    "newer-format": { path: string; version: number };
    "vault-busy": { device: string; processId: number | null };
    "claim-lost": NoFacts;
  }
}
