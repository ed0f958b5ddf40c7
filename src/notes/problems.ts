export {};

declare module "../ports/problem" {
  interface ProblemKinds {
    "broken-frontmatter": { path: string; line: number; detail: string };
    /** Setting these keys would change other properties, as when they share a YAML anchor. */
    "entangled-properties": { path: string; keys: readonly string[] };
  }
}
