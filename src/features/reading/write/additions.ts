// Puts what a model found lacking into a note. Nothing of the note's own is reworded or removed.
import { footnotesFor } from "../../../core/engine/ask-citing";
import { Linking } from "../../../core/engine/linking";
import type { Razor } from "../../../core/engine/razor";
import { quotationFinder } from "../../../core/evidence/quotation";
import { quotedForm, wordingsOf } from "../../../core/evidence/quotable-text";
import { FOOTNOTE_MARK } from "../../../core/notes/attachments";
import { blocksOf, LIST_ITEM } from "../../../core/notes/blocks";
import type { Citation } from "../../../core/notes/citation-footnotes";
import { DISAGREEMENT, withoutDisagreements } from "../../../core/notes/disagreement";
import { silenceMarksIn } from "../../../core/notes/headings/used-words";
import { inertLine } from "../../../core/notes/inert-text";
import { inLineEndsOf } from "../../../core/notes/line-ends";
import { noteSentences, sentencesOf } from "../../../core/notes/sentences";
import { applySplices, type Range } from "../../../core/notes/splices";
import { withoutVerification } from "../../../core/notes/verification-section";
import { inLanguage } from "../../../core/ports/language";
import { nearestLanguage, type LanguageTag } from "../../../core/ports/language-tag";
import { groupBy } from "../../../core/ports/lists";
import { NOTE_WORDS } from "../words/in-notes";
import { withBlocksAt } from "./insertion";

export interface ExtensionReply {
  /** Sections count from 1. */
  readonly additions: readonly Readonly<{ section: number; text: string }>[];
  readonly disagreements: readonly Readonly<{ noteSays: string; sourceSays: string }>[];
}

export interface NoteToExtend {
  readonly path: string;
  readonly text: string;
  readonly language: LanguageTag;
  /** Those that the model was shown. One with a `heading` is not in the note yet, and would begin there. */
  readonly sections: readonly (Range & Readonly<{ heading?: string }>)[];
}

/** What goes at the end of one section, or there under a new `heading`. */
type Addition = Readonly<{ end: number; text: string; isRemark: boolean; heading?: string }>;

/** Gives the citations that a text has the marks of. None, if the note quotes all of them already. */
function newCitations(note: string, citations: readonly Citation[]): (text: string) => Citation[] {
  const isQuoted = quotationFinder(withoutVerification(note));
  const byMark = new Map(citations.map((one) => [one.mark, one]));
  return (text) => {
    const own = [...new Set(text.match(FOOTNOTE_MARK))].flatMap((mark) => byMark.get(mark) ?? []);
    const sound = own.filter(({ isHearsay }) => !isHearsay);
    return sound.every(({ quote }) => isQuoted(inertLine(quote))) ? [] : sound;
  };
}

function additionsIn(
  { text: note, language, sections }: NoteToExtend,
  { additions, disagreements }: ExtensionReply,
  citations: readonly Citation[],
): Addition[] {
  const citedBy = newCitations(note, citations);
  const lastEnd = sections.findLast(({ heading }) => !heading)?.end ?? note.trimEnd().length;
  const words = inLanguage(NOTE_WORDS, nearestLanguage(language));
  const own = noteSentences(withoutDisagreements(withoutVerification(note)));

  const disputed = new Set<Citation>();
  const remarks = disagreements.flatMap(({ noteSays, sourceSays }) => {
    const wordings = sentencesOf(noteSays).flatMap(({ text }) => wordingsOf(text));
    const said = own.filter(({ text }) => wordings.some(quotationFinder(quotedForm(text))));
    const [[sentence], cited] = [said, citedBy(sourceSays)];
    if (!sentence || cited.length === 0) return [];
    for (const one of cited) disputed.add(one);
    // Its links stay links, so that one to a withheld note can still be withheld.
    const quoted = said.slice(0, sentencesOf(noteSays).length).map(({ text }) =>
      text
        .replace(FOOTNOTE_MARK, "")
        .replace(/\s\^[a-z\d-]+$/i, "")
        .replace(/\n[ \t>]*/g, " "),
    );
    const lines = [
      `${DISAGREEMENT} ${words.disagrees}`,
      ...quoted.map((text) => `- ${words.noteSays(inertLine(text))}`),
      ...cited.map(({ quote, mark }) => `- ${words.sourceSays(inertLine(quote))}${mark}`),
    ];
    const end = sections.find((section) => section.end > sentence.start)?.end ?? lastEnd;
    return { end, text: lines.map((line) => `> ${line}`).join("\n"), isRemark: true };
  });

  const inOrder = [...additions].sort((a, b) => a.section - b.section);
  const statements = inOrder.flatMap(({ section, text }) => {
    const kept = sentencesOf(text.replace(/\s+/g, " ")).flatMap((one, at, all) => {
      const cited = citedBy(one.text);
      const gap = (all[at + 1]?.start ?? 0) > one.start + one.text.length ? " " : "";
      return cited.length > 0 && !cited.some((c) => disputed.has(c)) ? one.text + gap : [];
    });
    const { end = lastEnd, heading } = sections[section - 1] ?? {};
    return kept.length > 0 ? { end, heading, text: inertLine(kept.join("")), isRemark: false } : [];
  });
  return [...statements, ...remarks];
}

/** In a section that ends in a plain list they are further items. In one that we found silent, they take that remark's place. */
function addedTo(note: string, end: number, additions: readonly Addition[]): string {
  const last = blocksOf(note).findLast(({ start }) => start < end);
  const texts = (isRemark: boolean): string[] =>
    additions.filter((one) => one.isRemark === isRemark).map(({ text }) => text);
  const [statements, remarks] = [texts(false), texts(true)];
  if (last && statements.length > 0 && silenceMarksIn(note).includes(last.text)) {
    const text = inLineEndsOf(note)([...statements, ...remarks].join("\n\n"));
    return applySplices(note, [{ ...last, text }]);
  }
  const [, indent, marker = "", box = ""] = LIST_ITEM.exec(last?.top.text ?? "") ?? [];
  const isBulleted =
    last?.kind === "item" && indent === "" && /^[-+*]$/.test(marker) && !box.includes("[");
  const joinsList = isBulleted && statements.length > 0;
  const own = joinsList ? [statements.map((text) => `${marker} ${text}`).join("\n")] : statements;
  return withBlocksAt(note, last?.end ?? end, [...own, ...remarks].join("\n\n"), joinsList);
}

function withNewSection(note: string, end: number, additions: readonly Addition[]): string {
  const heading = `## ${inertLine(additions[0]?.heading ?? "")}`;
  return withBlocksAt(note, end, [heading, ...additions.map(({ text }) => text)].join("\n\n"));
}

/** The note with the cited sentences that it lacked, and a remark on each disagreement that code confirms on both sides. */
export async function withAdditions(
  razor: Razor,
  note: NoteToExtend,
  reply: ExtensionReply,
  citations: readonly Citation[],
): Promise<string> {
  const { path, text: before } = note;
  const footnotes = await footnotesFor(razor, path, before);
  const marked: Addition[] = [];
  for (const one of additionsIn(note, reply, citations).sort((a, b) => a.end - b.end)) {
    const text = await footnotes.mark(one.text, citations, one.isRemark);
    // A source that no link can reach leaves it with no footnote.
    if (text.includes("[^")) marked.push({ ...one, text });
  }
  if (marked.length === 0) return before;

  let after = before;
  for (const [end, here] of [...groupBy(marked, (one) => one.end)].reverse()) {
    for (const [heading, own] of [...groupBy(here, (one) => one.heading)].reverse())
      if (heading) after = withNewSection(after, end, own);
    const own = here.filter(({ heading }) => !heading);
    if (own.length > 0) after = addedTo(after, end, own);
  }
  const added = marked.flatMap(({ text, isRemark }) => {
    const start = isRemark || before.includes(text) ? -1 : after.indexOf(text);
    return start < 0 ? [] : { start, end: start + text.length };
  });
  return footnotes.addTo(await razor.get(Linking).linkWritten(path, after, added));
}
