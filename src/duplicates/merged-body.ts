import { bodyStartOf } from "../notes/frontmatter";
import { inertLine } from "../notes/inert-text";
import { nameKey } from "../notes/names";
import { blocksOf, inertRevision } from "../notes/revised-text";
import { splitSections } from "../notes/sections";
import { BLOCK_ID } from "./links/anchors";

/** A note's body, with LF line ends, and with its title and footnotes taken out for code to put back. */
export interface Body {
  readonly title: string;
  readonly text: string;
  readonly footnotes: readonly string[];
}

export type MergedText = Readonly<{
  opening: string;
  sections: readonly Readonly<{ heading: string; text: string }>[];
}>;

const FOOTNOTE = /^\[\^[^\]\s]+\]:.*(?:\n(?:\n?(?: {2,}|\t).*))*\n?/gm;
const FOOTNOTE_MARK = /\[\^([^\]\s]+)\]/g;
const CITATION = /[[;]\s*-?(@\w[\w:./-]*\w)/g;

function bodyOf(note: string): Body {
  const body = note.slice(bodyStartOf(note)).replaceAll("\r\n", "\n").trim();
  const title = /^# .*/.exec(body)?.[0] ?? "";
  const rest = body.slice(title.length);
  const footnotes = (rest.match(FOOTNOTE) ?? []).map((footnote) => footnote.trimEnd());
  return { title, text: rest.replace(FOOTNOTE, "").trim(), footnotes };
}

/** The notes' bodies, with footnotes renamed where two notes use one label for different things. */
export function bodiesOf(notes: readonly string[]): Body[] {
  const byLabel = new Map<string, string>();
  return notes.map((note, index) => {
    const renamed = new Set<string>();
    for (const footnote of bodyOf(note).footnotes) {
      const label = footnote.slice(2, footnote.indexOf("]"));
      if ((byLabel.get(label) ?? footnote) === footnote) byLabel.set(label, footnote);
      else renamed.add(label);
    }
    return bodyOf(
      note.replace(FOOTNOTE_MARK, (mark, label: string) =>
        renamed.has(label) ? `[^${label}-${index + 1}]` : mark,
      ),
    );
  });
}

/** A body cut at its `##` headings. The opening has an empty heading. */
export function partsOf(text: string): { heading: string; text: string }[] {
  const sections = splitSections(text);
  return [
    { heading: "", text: text.slice(0, sections[0]?.start).trim() },
    ...sections.map(({ heading, contentStart }, index) => ({
      heading,
      text: text.slice(contentStart, sections[index + 1]?.start).trim(),
    })),
  ];
}

/** What other notes and tools point at, and so must survive: footnote marks, citation keys and block ids. */
const marksIn = (text: string): string[] => [
  ...(text.match(FOOTNOTE_MARK) ?? []),
  ...[...text.matchAll(CITATION), ...text.matchAll(BLOCK_ID)].map(([, mark = ""]) => mark),
];

/** The model's text made safe. A passage whose mark it dropped is put back as its author wrote it. */
export function assembleBody(merged: MergedText, bodies: readonly Body[]): string {
  const originals = bodies.flatMap(({ text }) => partsOf(text));
  const texts = originals.map(({ text }) => text);
  const parts = new Map<string, { heading: string; blocks: string[] }>();
  const add = (heading: string, block: string): void => {
    const part = parts.get(nameKey(heading)) ?? { heading, blocks: [] };
    if (block !== "") part.blocks.push(block);
    parts.set(nameKey(heading), part);
  };

  for (const { heading, text } of [{ heading: "", text: merged.opening }, ...merged.sections]) {
    const bare = heading.replace(/^#+ /, "");
    const own = originals.find((original) => nameKey(original.heading) === nameKey(bare));
    add(own?.heading ?? inertLine(bare), inertRevision(text, texts));
  }
  const present = new Set([...parts.values()].flatMap(({ blocks }) => blocks.flatMap(marksIn)));
  for (const { heading, text } of originals) {
    for (const { source } of blocksOf(text)) {
      const marks = marksIn(source);
      if (marks.every((mark) => present.has(mark))) continue;
      add(heading, source);
      for (const mark of marks) present.add(mark);
    }
  }
  return [...parts.values()]
    .flatMap(({ heading, blocks }) => (heading === "" ? blocks : [`## ${heading}`, ...blocks]))
    .join("\n\n");
}

/** The kept note with a new body: its own properties, title and line ends, and every note's footnotes. */
export function withBody(kept: string, text: string, bodies: readonly Body[]): string {
  const lineEnd = kept.includes("\r\n") ? "\r\n" : "\n";
  const start = bodyStartOf(kept);
  const head = kept.slice(0, start) + (/^\s*\n/.exec(kept.slice(start))?.[0] ?? "");
  const footnotes = [...new Set(bodies.flatMap((body) => body.footnotes))].join("\n");
  const body = [bodies[0]?.title, text, footnotes].filter(Boolean).join("\n\n");
  return head + `${/-$/.test(head) ? "\n" : ""}${body}\n`.replaceAll("\n", lineEnd);
}
