import { ProblemError } from "../ports/problem";
import { bodyOf, bodyStartOf } from "./frontmatter";
import { guarded } from "./guard";
import { inLineEndsOf, withLf } from "./line-ends";
import { applySplices } from "./splices";
import { verificationSections } from "./verification-section";

/** The blank lines that a text begins with, what lies between, and those that end it. */
function margins(text: string): [string, string, string] {
  const lead = /^\s*[\r\n]/.exec(text)?.[0] ?? "";
  const end = Math.max(lead.length, text.trimEnd().length);
  const spaces = /^[ \t]*/.exec(text.slice(end))?.[0].length ?? 0;
  return [lead, text.slice(lead.length, end + spaces), text.slice(end + spaces)];
}

/** `body` with the fact checks that `own` has, where it has any in their place and else at its end. */
function withChecksOf(own: string, body: string): string {
  const checks = verificationSections(own).map(({ start, end }) => own.slice(start, end).trimEnd());
  const places = verificationSections(body).slice(0, checks.length);
  const kept = applySplices(
    body,
    places.map(({ start, end }, index) => ({
      ...{ start, end: start + body.slice(start, end).trimEnd().length },
      text: checks[index] ?? "",
    })),
  );
  return [kept, ...checks.slice(places.length)].join("\n\n");
}

const plain = (text: string): string => withLf(text).replace(/^\uFEFF/, "");
const keysOf = (note: string): string[] =>
  note.slice(0, bodyStartOf(note)).match(/^[^\s:]+:/gm) ?? [];
const sharesKey = (a: string, b: string): boolean =>
  keysOf(a).some((key) => keysOf(b).includes(key));

/**
 * A note with a body that was written elsewhere, made safe beside `originals`, its own among them. Its
 * properties, fact checks, BOM and line ends stay, and so do the blank lines around its body.
 */
export function withGivenBody(note: string, given: string, originals: readonly string[]): string {
  const head = note.slice(0, bodyStartOf(note));
  const [lead, own, tail] = margins(bodyOf(note));
  const [text, properties] = [plain(given), plain(head)];
  // A copy of the whole note serves as well, if its properties are as they were.
  const [, written] = margins(text.startsWith(properties) ? text.slice(properties.length) : text);
  if (sharesKey(properties, written) && !sharesKey(properties, withLf(own)))
    throw new ProblemError({ code: "text-has-properties" });
  const respelt = inLineEndsOf(note);
  const body = respelt(guarded(withChecksOf(withLf(own), written), originals));
  const opening = /---[ \t]*$/.test(head) ? respelt("\n") : "";
  return head + opening + lead + body + (own === "" ? respelt("\n") : tail);
}
