import { bodyStartOf } from "../notes/frontmatter";
import { splitSections } from "../notes/sections";
import {
  joinVerification,
  partVerification,
  withoutVerification,
} from "../notes/verification-section";
import { splitFootnotes, withDistinctLabels } from "./footnotes";
import type { FileText } from "./links/mentions";

/** A note's body, with LF line ends, and with its title and footnotes taken out for code to put back. */
export interface Body extends FileText {
  readonly title: string;
  readonly footnotes: readonly string[];
}

/** A `##` section's text, or with an empty heading the text above the first. */
export type Part = Readonly<{ heading: string; text: string }>;

/** No two of the bodies use one footnote label for different things. */
export function bodiesOf(notes: readonly FileText[]): Body[] {
  const texts = withDistinctLabels(
    notes.map(({ text }) => text.slice(bodyStartOf(text)).replaceAll("\r\n", "\n").trim()),
  );
  return notes.map(({ path }, index) => {
    const { text, footnotes } = splitFootnotes(texts[index] ?? "");
    const title = /^# .*/.exec(text)?.[0] ?? "";
    return { path, title, text: withoutVerification(text.slice(title.length)).trim(), footnotes };
  });
}

export function partsOf(text: string): Part[] {
  const sections = splitSections(text);
  return [
    { heading: "", text: text.slice(0, sections[0]?.start).trim() },
    ...sections.map(({ heading, contentStart }, index) => ({
      heading,
      text: text.slice(contentStart, sections[index + 1]?.start).trim(),
    })),
  ];
}

export const joinParts = (parts: readonly Part[]): string =>
  parts
    .flatMap(({ heading, text }) => [heading && `## ${heading}`, text])
    .filter(Boolean)
    .join("\n\n");

/** The kept note with a new body: its own properties, title, line ends and fact checks, and every note's footnotes. */
export function withBody(kept: string, text: string, bodies: readonly Body[]): string {
  const lineEnd = kept.includes("\r\n") ? "\r\n" : "\n";
  const start = bodyStartOf(kept);
  const head = kept.slice(0, start) + (/^\s*\n/.exec(kept.slice(start))?.[0] ?? "");
  const footnotes = [...new Set(bodies.flatMap((body) => body.footnotes))].join("\n");
  const body = [bodies[0]?.title, text, footnotes].filter(Boolean).join("\n\n");
  const endsOpen = /---[ \t]*$/.test(head);
  const { checks } = partVerification(splitFootnotes(kept.replaceAll("\r\n", "\n")).text);
  const merged = head + `${endsOpen ? "\n" : ""}${body}\n`.replaceAll("\n", lineEnd);
  return joinVerification(merged, checks);
}
