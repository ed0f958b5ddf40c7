import { splitSections, type Section } from "./sections";

/** The section that holds a note's fact checks. It is about the note's text, and no part of it. */
export const VERIFICATION_HEADING = "Verification";

export const isVerification = ({ heading }: Pick<Section, "heading">): boolean =>
  heading.toLowerCase() === VERIFICATION_HEADING.toLowerCase();

/** Where a note's fact checks stand. */
export const verificationSections = (text: string): Section[] =>
  /verification/i.test(text) ? splitSections(text).filter(isVerification) : [];

/** A note's own text, and what stands under each Verification heading. Every other byte is in `own`. */
export function partVerification(text: string): { own: string; checks: string[] } {
  const sections = verificationSections(text);
  const starts = [0, ...sections.map(({ end }) => end)];
  return {
    own: starts.map((start, index) => text.slice(start, sections[index]?.start)).join(""),
    checks: sections.map(({ contentStart, end }) => text.slice(contentStart, end)),
  };
}

export const withoutVerification = (text: string): string => partVerification(text).own;

/** `own` and then one Verification section, in the note's line ends. No checks give no section. */
export function joinVerification(own: string, checks: readonly string[]): string {
  if (checks.length === 0) return own;
  const gap = /\n\r?\n$/.test(own) ? "" : own.endsWith("\n") ? "\n" : "\n\n";
  const blocks = checks.map((check) => check.replace(/^\s*\n/, "").trimEnd()).filter(Boolean);
  const section = `${gap}${[`## ${VERIFICATION_HEADING}`, ...blocks].join("\n\n")}\n`;
  return own + section.replace(/\r?\n/g, own.includes("\r\n") ? "\r\n" : "\n");
}
