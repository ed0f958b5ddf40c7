import { FOOTNOTE_MARK } from "../notes/attachments";
import { blocksOf } from "../notes/blocks";
import { citationFootnote, citationFootnotesIn, type Citation } from "../notes/citation-footnotes";
import { hiddenIn, withoutComments } from "../notes/hidden-text";
import { inertLine } from "../notes/inert-text";
import { footnoteLabelsIn } from "../notes/labels";
import { inLineEndsOf } from "../notes/line-ends";
import { gapAfter, newSectionOffset } from "../notes/verification-section";

const MARKS = new RegExp(`(?:${FOOTNOTE_MARK.source})+`, "g");

/** Turns the marks of citations into footnotes of one note, numbered in the order in which they are met. */
export class Footnotes {
  private readonly taken: Set<string>;
  /** By what the footnote says, so that a quotation has one however often it is cited. */
  private readonly labels = new Map<string, string>();
  private readonly definitions = new Map<string, string>();
  private count = 0;

  /** `note` is the text so far, whose labels stay its own. */
  constructor(
    note: string,
    /** Null if no link can reach it. */
    private readonly linkTo: (citation: Citation) => Promise<string | null>,
    /** The quotation as a note may show it. */
    private readonly shownOf: (citation: Citation) => Promise<string>,
  ) {
    this.taken = new Set(Array.from(note.matchAll(FOOTNOTE_MARK), ([, label = ""]) => label));
    for (const { mark, start, end } of citationFootnotesIn(note))
      this.labels.set(note.slice(start + mark.length, end), mark.slice(2, -1));
  }

  /**
   * A text with a footnote's mark in the place of each citation's. If it `isQuoting` the sources, their
   * links follow the marks, so that its words stay as private as they are when parted from the footnotes.
   */
  async mark(given: string, citations: readonly Citation[], isQuoting = false): Promise<string> {
    let text = given;
    const byMark = new Map<string, Readonly<{ quote: string; link: string | null }>>();
    for (const citation of citations) {
      const link = citation.isHearsay ? null : await this.linkTo(citation);
      const quote = await this.shownOf(citation);
      // The text may be the quotation itself.
      if (quote !== citation.quote)
        text = text.replaceAll(inertLine(citation.quote), () => inertLine(quote));
      byMark.set(citation.mark, { quote, link });
    }
    // Without its link, a quotation could be neither checked nor kept as private as its source.
    const labelsFor = (mark: string): string[] => {
      const { quote = "", link } = byMark.get(mark) ?? {};
      return link ? [this.labelOf(quote, link)] : [];
    };
    return text.replace(MARKS, (run) => {
      const marks = run.match(FOOTNOTE_MARK) ?? [];
      const labels = [...new Set(marks.flatMap(labelsFor))].sort((a, b) => Number(a) - Number(b));
      const own = marks.filter((mark) => !byMark.has(mark));
      const links = isQuoting ? marks.flatMap((mark) => byMark.get(mark)?.link ?? []) : [];
      return [[...own, ...labels.map((label) => `[^${label}]`)].join(""), ...links].join(" — ");
    });
  }

  /** The note with the footnotes that its marks call for: last, but above any fact checks that are. */
  addTo(note: string): string {
    const defined = new Set(footnoteLabelsIn(note));
    const lines = [...this.definitions].flatMap(([label, definition]) =>
      note.includes(`[^${label}]`) && !defined.has(`^${label}`) ? definition : [],
    );
    if (lines.length === 0) return note;
    const addedAt = (offset: number): string => {
      const [above, below] = [note.slice(0, offset), note.slice(offset)];
      const added = `${gapAfter(above)}${lines.join("\n")}\n${below === "" ? "" : "\n"}`;
      return above + inLineEndsOf(note)(added) + below;
    };
    const isShown = (text: string): boolean =>
      footnoteLabelsIn(withoutComments(text)).length >=
      footnoteLabelsIn(withoutComments(note)).length + lines.length;
    // A fence, formula or comment that the user has left open would swallow them.
    const blocks = blocksOf(note);
    const comment = hiddenIn(note).at(-1)?.start ?? Infinity;
    const open = [blocks.at(-1), blocks.findLast(({ start }) => start <= comment)];
    const last = addedAt(newSectionOffset(note));
    return (
      [last, ...open.flatMap((block) => (block ? addedAt(block.top.start) : []))].find(isShown) ??
      last
    );
  }

  private labelOf(quote: string, link: string): string {
    const says = citationFootnote("", quote, link).slice("[^]".length);
    const label = this.labels.get(says) ?? this.freeLabel();
    this.labels.set(says, label);
    this.definitions.set(label, citationFootnote(label, quote, link));
    return label;
  }

  private freeLabel(): string {
    while (this.taken.has(String(++this.count)));
    return String(this.count);
  }
}
