import type { NoFacts } from "../ports/problem";
import type { TypeFlaw } from "./types/type-note";

declare module "../ports/problem" {
  interface ProblemKinds {
    "empty-input": NoFacts;
    "input-too-long": { limit: number };
    "note-not-found": { name: string };
    "pdf-not-found": { name: string };
    "note-archived": { path: string };
    "note-ambiguous": { name: string; paths: string[] };
    "not-a-node": { path: string };
    /** With `lostType`, the note is still a node, of a type that is not defined. */
    "bad-node-property": {
      path: string;
      key: string;
      allowed: readonly string[];
      lostType?: string;
    };
    "bad-type-note": { path: string; line: number; flaw: TypeFlaw; detail: string };
    "bad-headings-note": { path: string; line: number; flaw: "language" | "line" };
    "unknown-type": { nodeType: string; known: readonly string[] };
    "type-unconfirmed": { nodeType: string; path: string };
    /** Only the user writes in a type note. */
    "type-note-protected": { path: string };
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
