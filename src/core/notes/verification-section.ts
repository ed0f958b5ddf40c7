import { inLanguage, type Language } from "../ports/language";
import { hiddenIn } from "./hidden-text";
import { inLineEndsOf, withLf } from "./line-ends";
import { findNodes, HEADINGS, withinNodes } from "./markdown";
import { nameKey } from "./names";
import { splitSections, type Section } from "./sections";

/** The section that holds a note's fact checks. It is about the note's text, and no part of it. */
const HEADING = "Verification";

/** For a note in which the user has a heading of that name. */
const DISTINCT_HEADING = {
  en: `${HEADING} (fact check)`,
  zh: `${HEADING}（事实核查）`,
};

const HEADING_KEYS = [HEADING, ...Object.values(DISTINCT_HEADING)].map(nameKey);

/** The words that open an entry, in the note's language. Either language is read back. */
export const VERDICT_WORDS = {
  en: { supported: "Supported", refuted: "Refuted", unverifiable: "Unverifiable" },
  zh: { supported: "已证实", refuted: "已驳斥", unverifiable: "无法核实" },
} as const satisfies Record<Language, object>;

/** Those of an entry that says why its sentence was not judged. */
export const SKIP_WORDS = {
  en: { opinion: "Opinion", instruction: "Instruction", example: "Example", fragment: "Fragment" },
  zh: { opinion: "观点", instruction: "指示", example: "示例", fragment: "片段" },
} as const satisfies Record<Language, object>;

const anyOf = (words: Record<Language, Readonly<Record<string, string>>>): string =>
  Object.values(words)
    .flatMap((table) => Object.values(table))
    .join("|");

/** `31 Dec 2026`, `2026年12月31日` or, from version 0.1, a timestamp. */
const DATE = String.raw`\d{4}[-年]\S+|\d\d? [A-Z][a-z]{2} \d{4}`;

/** An entry's first line: its verdict, its date and its claim. */
export const ENTRY_HEAD = new RegExp(
  String.raw`^[-*+] \*\*(${anyOf(VERDICT_WORDS)}|${anyOf(SKIP_WORDS)})\*\* · (${DATE}) · (.+)$`,
);

/** The time of the last check, and hashes of what it judged, by which the next one knows what it need not pay for. */
export const JUDGED_MARK = /^<!-- judged (\d{4}-[\d-]+T[\d:.]+Z):((?: [\da-z]+)*) -->\s*$/;

/** Holds a hash of the checked text, which so follows the note to other devices and through an undo. */
export const CHECK_MARK = /^<!-- checked text: ([\da-f]+) -->\s*$/;

export const checkMark = (fingerprint: string): string => `<!-- checked text: ${fingerprint} -->`;

/** Whether fact checks could stand under a heading with this text. A model may write no such `##` heading. */
export const isVerificationHeading = (heading: string): boolean =>
  HEADING_KEYS.includes(nameKey(heading));

/** Whether this line, under such a heading, makes the section ours. A model may write none. */
export const isCheckLine = (line: string): boolean =>
  CHECK_MARK.test(line) ||
  JUDGED_MARK.test(line) ||
  ENTRY_HEAD.test(line.replace(/^> /, "").trimEnd());

/**
 * Where a note's fact checks stand. A section is ours by what it holds, and only as far as its last
 * entry and the blank lines after that: the text below is the user's, like a section of theirs by this name.
 */
export function verificationSections(text: string): Section[] {
  if (!/verification/i.test(text)) return [];
  return splitSections(text).flatMap((section) => {
    const { heading, contentStart, end } = section;
    const length = isVerificationHeading(heading) ? checksLength(text.slice(contentStart, end)) : 0;
    return length === 0 ? [] : { ...section, end: contentStart + length };
  });
}

/** How much of a section's content is ours. The lines indented under an entry go with it. */
function checksLength(content: string): number {
  const isCode = withinNodes(content, ["FencedCode"]);
  let length = 0;
  for (const { 0: whole, 1: line = "", index } of content.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    const continues = index > 0 && index === length && /^(?:\s|$|> {2,}- )/.test(line);
    if (continues || (isCheckLine(line) && !isCode(index))) length = index + whole.length;
  }
  // Cutting the section out must not take a comment's opening mark with it, and lay the rest bare.
  const open = hiddenIn(content).find(({ start, end }) => start < length && end > length);
  return open ? checksLength(content.slice(0, content.lastIndexOf("\n", open.start) + 1)) : length;
}

/** A note's own text, and what stands in each section of fact checks. Every other byte is in `own`. */
export function partVerification(text: string): { own: string; checks: string[] } {
  const sections = verificationSections(text);
  const starts = [0, ...sections.map(({ end }) => end)];
  return {
    own: starts.map((start, index) => text.slice(start, sections[index]?.start)).join(""),
    checks: sections.map(({ contentStart, end }) => text.slice(contentStart, end)),
  };
}

export const withoutVerification = (text: string): string => partVerification(text).own;

/** Where a new section goes: before the fact checks if they are the last section, or else at the end. */
export function newSectionOffset(text: string): number {
  const start = verificationSections(text).at(-1)?.start;
  return start !== undefined && start === splitSections(text).at(-1)?.start ? start : text.length;
}

/** The line ends, as LF, that leave one blank line between a text and a section put after it. */
export function gapAfter(text: string): string {
  const ending = withLf(text.slice(-4));
  return ending.endsWith("\n\n") ? "" : ending.endsWith("\n") ? "\n" : "\n\n";
}

/** The heading for fact checks beside this text of the user's: `usual`, unless the user has it too. */
export function headingBeside(own: string, language: Language, usual = HEADING): string {
  const isTaken = findNodes(own, HEADINGS).some(
    ({ from, to }) => nameKey(own.slice(from, to).replace(/[#=*_-]/g, "")) === nameKey(usual),
  );
  return isTaken ? inLanguage(DISTINCT_HEADING, language) : usual;
}

/** `own` and then one section of fact checks, in the note's line ends. No checks give no section. */
export function joinVerification(
  own: string,
  checks: readonly string[],
  language: Language = "en",
): string {
  if (checks.length === 0) return own;
  const blocks = checks.map((check) => check.replace(/^\s*[\r\n]/, "").trimEnd()).filter(Boolean);
  const section = [`## ${headingBeside(own, language)}`, ...blocks].join("\n\n");
  return own + inLineEndsOf(own)(`${gapAfter(own)}${section}\n`);
}
