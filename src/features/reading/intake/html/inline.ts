import { inSmallFigures, readsAlikeUnraised } from "../../../../core/documents/scripts";
import { escapedText } from "../plain-text";
import { isBlock, textIn, type PageContent } from "./parts";

const MARKS: Readonly<Record<string, string>> = {
  strong: "**",
  b: "**",
  em: "*",
  i: "*",
  del: "~~",
  s: "~~",
  strike: "~~",
};

export const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

/** Longer than any run of backticks in the code. */
export function fenceFor(code: string, least: number): string {
  const runs = code.match(/`+/g) ?? [];
  return "`".repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), least));
}

/** A dollar sign would end the formula, and `<` with a letter would pass for a tag. */
export const texLine = (tex: string): string =>
  oneLine(
    tex.replace(
      /\\.|%.*|\$|<(?=\S)/g,
      (it) => ({ "%": "", $: "\\$", "<": "< " })[it.charAt(0)] ?? it,
    ),
  );

/** Marks go inside the spaces at a text's ends. */
function between(mark: string, text: string, closing = mark): string {
  const inner = text.trim();
  return inner === "" ? text : text.replace(inner, () => mark + inner + closing);
}

/** "10³" must not read as "103", even in a quotation. */
function scripted(tag: "sup" | "sub", text: string): string {
  const plain = readsAlikeUnraised(text) ? text : between(`<${tag}>`, text, `</${tag}>`);
  return inSmallFigures(tag, text) ?? plain;
}

/** Markdown that shows the text, and has no link or image. Its spaces are as the page has them. */
export const inlineOf = (content: PageContent): string => marked(content, []);

/** A mark that is `open` already would be closed by another. */
function marked(content: PageContent, open: readonly string[]): string {
  if (typeof content === "string") return escapedText(content);
  const { tag, children } = content;
  if (tag === "br") return " ";
  if (tag === "math" || tag === "math-block") return between("$", texLine(textIn(content)));
  if (tag === "code" || tag === "pre") {
    const code = textIn(content).replace(/\s+/g, " ");
    const [fence, gap] = [fenceFor(code, 1), code.includes("`") ? " " : ""];
    return between(fence + gap, code, gap + fence);
  }
  const mark = Object.hasOwn(MARKS, tag) ? (MARKS[tag] ?? "") : "";
  const text = children.map((child) => marked(child, mark ? [...open, mark] : open)).join("");
  if (tag === "sup" || tag === "sub") return scripted(tag, text);
  if (tag === "q") return between("“", text, "”");
  if (isBlock(content)) return ` ${text} `;
  return open.includes(mark) ? text : between(mark, text);
}
