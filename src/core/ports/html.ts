/** What reading a web page needs of a browser. */
export interface HtmlTools {
  /** As a browser parses it, but nothing is loaded or run. */
  parse(html: string): Document;
  /** Given only headings, paragraphs, lists and quotes, on which all converters agree. */
  toMarkdown(html: string): string;
}
