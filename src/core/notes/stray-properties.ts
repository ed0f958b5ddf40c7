import { withLf } from "./line-ends";

const OPENING = /^\s*---[ \t]*\n/;
const CLOSING = /^(?:-{3,}|\.{3})[ \t]*$/m;
const ENTRY = /^[^\s#>*|![-][^:]*:(?:\s|$)/;
/** A blank line, a comment, a list item or a nested value. */
const CONTINUATION = /^(?:[\s#]|-(?:\s|$)|$)/;
const WELL_KNOWN_ENTRY = /^(?:tags|aliases|cssclasses|node(?:Id|Type|State)):/i;
const SENTENCE_END = /\p{Sentence_Terminal}\s*$/u;

/**
 * For a note without frontmatter: the YAML that its author meant as such, and that Obsidian shows as
 * text, because blank space stands before it or no `---` closes it. Null for a note that opens with a rule.
 */
export function strayProperties(note: string): string | null {
  if (!/^\s*---/.test(note)) return null;
  const text = withLf(note);
  const opening = OPENING.exec(text)?.[0];
  if (opening === undefined) return null;
  const rest = text.slice(opening.length);
  const closing = rest.search(CLOSING);
  if (closing !== -1 && isEnclosedYaml(rest.slice(0, closing))) return rest.slice(0, closing);

  const lines = rest.split("\n");
  const end = lines.findIndex((line) => line.trim() === "" || !isYaml(line));
  const unclosed = end === -1 ? lines : lines.slice(0, end);
  return unclosed.some((line) => WELL_KNOWN_ENTRY.test(line)) ? unclosed.join("\n") : null;
}

const isYaml = (line: string): boolean => ENTRY.test(line) || CONTINUATION.test(line);

/** Prose between two rules may hold a colon too. It is set off by blank lines, or made of sentences. */
function isEnclosedYaml(enclosed: string): boolean {
  const lines = enclosed.split("\n").slice(0, -1);
  const entries = lines.filter((line) => ENTRY.test(line));
  if (lines.length === 0 || entries.some((line) => WELL_KNOWN_ENTRY.test(line))) return true;
  const isSetOff = [lines[0], lines.at(-1)].every((line) => line?.trim() === "");
  return !isSetOff && lines.every(isYaml) && entries.some((line) => !SENTENCE_END.test(line));
}
