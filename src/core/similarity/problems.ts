import type { Problem } from "../ports/problem";

declare module "../ports/problem" {
  interface ProblemKinds {
    /** The model behind a name now gives vectors of another length. */
    "embedder-changed": { embedder: string };
    /** A text that is about to be written could not be compared as a scan would compare it. */
    "not-compared": { because: Problem };
  }
}
