/** TeX that the page's own script would have set. A price has no such pair of signs. */
const FORMULA =
  /\\\([^\n]{1,500}?\\\)|\\\[[^]{1,2000}?\\\]|\$\$[^$]{1,2000}\$\$|\$[^\s$\d](?:[^$\n]{0,200}[^\s$])?\$(?!\d)/;
const MARK = /[\\*`[$]|~(?=~)|=(?==)|<(?=[a-z/!?])|&(?=#?\w+;)|\b_|_\b|\^(?=[\w-]+\s*$)/;
const FORMULA_OR_MARK = new RegExp(`(${FORMULA.source})|${MARK.source}`, "gi");

/** Markdown that shows these very characters, so that they make no link, footnote or emphasis. */
export const escapedText = (text: string): string =>
  text.replace(FORMULA_OR_MARK, (found, formula?: string) =>
    formula ? formula.replaceAll("[[", "[ [") : found === "<" ? "&lt;" : `\\${found}`,
  );

/** A line that begins no heading, list, quote, rule or table. */
export const asParagraph = (line: string): string =>
  line.replace(/^(?:[>#|]|[-+](?=[ -]|$))/, "\\$&").replace(/^(\d{1,9})([.)](?: |$))/, "$1\\$2");

/** A text file's paragraphs. Its lists are kept, since they mean the same in Markdown. */
export const paragraphsOf = (text: string): string[] =>
  text
    .split(/\n\s*\n/)
    .map((paragraph) =>
      escapedText(paragraph.trim().replace(/^([ \t]*)\* /gm, "$1- "))
        .split("\n")
        .map((line) => line.trim().replace(/^(?:[>#|=]|-(?=-|$))/, "\\$&"))
        .join("\n"),
    )
    .filter(Boolean);
