import { bodyStartOf } from "../notes/frontmatter";
import type { NodeType } from "../notes/node-types";
import { parseBody } from "../notes/parse";
import { fieldsOf } from "../notes/schema";
import { splitSections } from "../notes/sections";
import { joinVerification, partVerification } from "../notes/verification-section";

/**
 * Adds to a note those `written` sections of `rendered` that it lacks, and the title if it has none. Only inserts:
 * what the user wrote stays as it is, above the new sections, and a section of theirs wins over ours.
 * The Verification section stays last.
 */
export function addSections(
  text: string,
  type: NodeType,
  rendered: string,
  written: readonly string[],
): string {
  const { own, checks } = partVerification(text);
  const added = appendSections(own, type, rendered, written);
  return added === own ? text : joinVerification(added, checks);
}

function appendSections(
  text: string,
  type: NodeType,
  rendered: string,
  written: readonly string[],
): string {
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const inserted = (lines: string): string => lines.replaceAll("\n", lineEnd);
  const thenBlankLine = (part: string): string =>
    part + inserted(/\n\r?\n$/.test(part) ? "" : part.endsWith("\n") ? "\n" : "\n\n");

  const missing = parseBody(type, text).missing.filter((key) => written.includes(key));
  const keys = fieldsOf(type).map((field) => field.key);
  const all = splitSections(rendered);
  const sections = all
    .filter((_, index) => missing.includes(keys[index] ?? ""))
    .map(({ start, end }) => inserted(`${rendered.slice(start, end).trimEnd()}\n`))
    .join(lineEnd);
  if (sections === "") return text;

  const [head, own] = [text.slice(0, bodyStartOf(text)), text.slice(bodyStartOf(text))];
  const title = inserted(`${rendered.slice(0, all[0]?.start).trimEnd()}\n`);
  if (own.trim() === "") return thenBlankLine(thenBlankLine(text) + title) + sections;

  const hasTitle = /^# /.test(own.trimStart());
  const titled = hasTitle
    ? head
    : thenBlankLine(head) + title + (/^\r?\n/.test(own) ? "" : lineEnd);
  const below = thenBlankLine(titled + own) + sections;
  // A code fence that the user has not closed yet would swallow everything after it.
  const swallowed = parseBody(type, below).missing.some((key) => missing.includes(key));
  return swallowed ? thenBlankLine(thenBlankLine(titled) + sections) + own : below;
}
