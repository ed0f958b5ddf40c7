import type { NoFacts } from "../ports/problem";

declare module "../ports/problem" {
  interface ProblemKinds {
    "empty-input": NoFacts;
    "input-too-long": { limit: number };
    "note-not-found": { name: string };
    "note-archived": { path: string };
    "note-ambiguous": { name: string; paths: string[] };
    "not-a-node": { path: string };
    "bad-node-property": { path: string; key: string; allowed: readonly string[] };
    "duplicate-node-id": { paths: string[] };
    "broken-frontmatter": { path: string; line: number; detail: string };
    /** Written as properties, but after blank space or never closed, so that Obsidian shows them as text. */
    "stray-properties": { path: string };
    /** Setting these keys would change other properties, as when they share a YAML anchor. */
    "entangled-properties": { path: string; keys: readonly string[] };
    /** Its live syntax is so tangled that making one part inert keeps baring another. */
    "text-not-safe": NoFacts;
    /** A given body begins with the note's properties, changed. */
    "text-has-properties": NoFacts;
  }
}
