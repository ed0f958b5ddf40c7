import { bodyOf, bodyStartOf } from "../../core/notes/frontmatter";
import { inLineEndsOf } from "../../core/notes/line-ends";
import { parseBody } from "../../core/notes/parse";
import { splitSections } from "../../core/notes/sections";
import { fieldsOf, type TypeDefinition } from "../../core/notes/types/definition";
import { gapAfter, newSectionOffset } from "../../core/notes/verification-section";

/**
 * Adds to a note those `written` sections of `rendered` that it lacks, and the title if it has none. Only inserts:
 * what the user wrote stays as it is, above the new sections, and a section of theirs wins over ours.
 * Fact checks that are last stay last.
 */
export function addSections(
  text: string,
  type: TypeDefinition,
  rendered: string,
  written: readonly string[],
): string {
  const offset = newSectionOffset(text);
  const [above, checks] = [text.slice(0, offset), text.slice(offset)];
  const added = appendSections(above, type, rendered, written);
  if (added === above) return text;
  return checks === "" ? added : added + inLineEndsOf(text)("\n") + checks;
}

function appendSections(
  text: string,
  type: TypeDefinition,
  rendered: string,
  written: readonly string[],
): string {
  const inserted = inLineEndsOf(text);
  const lineEnd = inserted("\n");
  const thenBlankLine = (part: string): string => part + inserted(gapAfter(part));

  const missing = parseBody(type, text).missing.filter((key) => written.includes(key));
  const keys = fieldsOf(type).map((field) => field.key);
  const all = splitSections(rendered);
  const sections = all
    .filter((_, index) => missing.includes(keys[index] ?? ""))
    .map(({ start, end }) => inserted(`${rendered.slice(start, end).trimEnd()}\n`))
    .join(lineEnd);
  if (sections === "") return text;

  const [head, own] = [text.slice(0, bodyStartOf(text)), bodyOf(text)];
  const title = inserted(`${rendered.slice(0, all[0]?.start).trimEnd()}\n`);
  if (own.trim() === "") return thenBlankLine(thenBlankLine(text) + title) + sections;

  const hasTitle = /^# /.test(own.trimStart());
  const titled = hasTitle
    ? head
    : thenBlankLine(head) + title + (/^[\r\n]/.test(own) ? "" : lineEnd);
  const below = thenBlankLine(titled + own) + sections;
  // A code fence that the user has not closed yet would swallow everything after it.
  const swallowed = parseBody(type, below).missing.some((key) => missing.includes(key));
  return swallowed ? thenBlankLine(thenBlankLine(titled) + sections) + own : below;
}
