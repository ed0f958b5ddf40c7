import { withLf } from "../line-ends";
import { insert } from "../splices";
import { isCheckLine, isVerificationHeading } from "../verification-section";
import { CONTAINER_MARKS, type Found, type Layers } from "./finding";

const HEADING = new RegExp(`(${CONTAINER_MARKS})(#{1,6})(?:[ \\t](.*)|$)`, "gm");
const UNDERLINE = /^([ \t>]*)(?:-+|=+)[ \t]*$/gm;

const forged = (start: number, end: number, at: number, text: string): Found => ({
  ...{ start, end, effect: "forges", identity: "heading" },
  defuse: [insert(at, text)],
});

/** Headings above `topLevel`, which all sink alike, and any that would pass for a fact check's. */
export function inHeadings({ words }: Layers, topLevel: number): Found[] {
  const headings = Array.from(
    words.matchAll(HEADING),
    ({ 0: line, 1: lead = "", 2: marks = "", 3: title = "", index }) => ({
      ...{ start: index, end: index + line.length, at: index + lead.length },
      level: marks.length,
      isOurs: isVerificationHeading(title.replace(/\s#+\s*$/, "").trim()),
    }),
  );
  const depth = headings.reduce((most, { level }) => Math.max(most, topLevel - level), 0);
  return headings.flatMap(({ start, end, at, level, isOurs }) => {
    const wanted = Math.min(6, Math.max(level + depth, isOurs && level + depth === 2 ? 3 : 0));
    return wanted > level ? forged(start, end, at, "#".repeat(wanted - level)) : [];
  });
}

/** Dashes or equals signs right below a line that they must not make a heading of. */
export function inUnderlines({ words }: Layers, isForbidden: (title: string) => boolean): Found[] {
  return [...words.matchAll(UNDERLINE)].flatMap(({ 0: line, 1: lead = "", index }) => {
    const above =
      withLf(words.slice(Math.max(0, index - 80), index))
        .split("\n")
        .at(-2) ?? "";
    const title = above.replace(/^[\s>]+/, "").trim();
    const isForged = title !== "" && isForbidden(title);
    return isForged ? forged(index, index + line.length, index + lead.length, "\\") : [];
  });
}

/** Dashes at the very start, where `opensProperties`. */
export function inOpeningDashes({ text }: Layers, opensProperties: boolean): Found[] {
  const opening = /^\s*---[ \t]*(?=[\r\n]|$)/.exec(text)?.[0];
  if (opening === undefined || !opensProperties) return [];
  return [{ ...forged(0, opening.length, opening.indexOf("-"), "\\"), identity: "properties" }];
}

/** Entries and marks that would make a section of the user's pass for a fact check. */
export const inCheckEntries = ({ text, words }: Layers): Found[] =>
  [...words.matchAll(/^(?:(> )?[-*+] \*\*|<!-- ).*/gm)].flatMap(
    ({ 0: line, 1: fold = "", index }) => {
      const end = index + line.length;
      const found = { ...forged(index, end, index + fold.length + 2, "\\"), identity: "entry" };
      return isCheckLine(text.slice(index, end)) ? found : [];
    },
  );
