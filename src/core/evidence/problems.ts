declare module "../ports/problem" {
  interface ProblemKinds {
    "evidence-address": { service: string };
    /** `detail` is the service's own text, on one short line. */
    "evidence-refused": { service: string; address: string; status: number; detail: string };
    "evidence-busy": { service: string; waitMs: number | null };
    "evidence-down": { service: string; address: string; detail: string };
    "searxng-json-off": { address: string };
  }
}

export {};
