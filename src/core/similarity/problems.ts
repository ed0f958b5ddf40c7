export {};

declare module "../ports/problem" {
  interface ProblemKinds {
    /** The model behind a name now gives vectors of another length. */
    "embedder-changed": { embedder: string };
  }
}
