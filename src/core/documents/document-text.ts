/** About a paragraph. It never spans two pages. */
export interface DocumentPassage {
  /** Counted from 1, as a link's `#page=` is. Null where a document has no pages. */
  readonly page: number | null;
  /** The nearest heading above. */
  readonly heading: string | null;
  /** Markdown in a note. In a PDF it is plain text, with a blank line between paragraphs and backticks around each line of a program. */
  readonly text: string;
}

/** What we see of a source, in reading order. */
export interface DocumentText {
  readonly title: string | null;
  readonly passages: readonly DocumentPassage[];
}
