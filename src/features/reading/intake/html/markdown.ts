import type { HtmlTools } from "../../../../core/ports/html";
import type { Pacer } from "../../../../core/ports/pacer";
import { asParagraph } from "../plain-text";
import type { PageArticle } from "./article";
import { fenceFor, inlineOf, oneLine, texLine } from "./inline";
import { isBlock, partsIn, textIn, type PageContent, type PagePart } from "./parts";
import { holdsData, linesOfTable } from "./table";

/** What the host's converter lays out. Each text in it is only a number, so no converter's escapes matter. */
const STRUCTURE = /^(?:h[1-6]|[uo]l|li|blockquote)$/;
const NUMBERED = /^(.*?)TEXT(\d+)$/gm;
const ITEMS_AT_ONCE = 200;

function fenced(part: PagePart): string {
  const code = textIn(part).replace(/^\n+/, "").trimEnd();
  const language = /\blang(?:uage)?-([\w+#-]+)/.exec(part.attributes.class ?? "")?.[1] ?? "";
  const fence = fenceFor(code, 3);
  return `${fence}${language}\n${code}\n${fence}`;
}

/** Without the sign of its anchor. That stands apart, unlike the one of "C#". */
function headingOf(part: PagePart): string {
  const children = part.children.filter((child) => !/^\s*[#¶§]\s*$/.test(textIn(child)));
  return oneLine(inlineOf({ ...part, children })).replace(/(?: #| ?[¶§])$/, "");
}

/** Writes an article as Markdown. */
export class ArticleWriter {
  private readonly texts: string[] = [];

  constructor(
    private readonly tools: HtmlTools,
    private readonly article: PageArticle,
    private readonly pacer: Pacer,
  ) {}

  /** Each heading, paragraph, list, quote, table, formula and piece of code. */
  async blocks(): Promise<string[]> {
    const blocks: string[] = [];
    for (const html of await this.htmlWithin(this.article.root)) {
      if (this.pacer.isDue) await this.pacer.pause();
      const laidOut = this.tools
        .toMarkdown(html)
        .replace(/[ \t]+$/gm, "")
        .replace(/(^|\s)([-*+]|\d+\.) +/gm, (_, gap: string, mark: string) =>
          mark.endsWith(".") ? `${gap}${mark} ` : `${gap}- `,
        );
      blocks.push(laidOut.trim().replace(NUMBERED, this.filledIn));
    }
    return blocks;
  }

  /** Later lines stay in the item or the quote that the first is in. */
  private readonly filledIn = (_: string, marks: string, number: string): string =>
    marks +
    (this.texts[Number(number)] ?? "").replaceAll("\n", `\n${marks.replace(/[^>\t]/g, " ")}`);

  private standIn(tag: string, text: string): string[] {
    return text === "" ? [] : [`<${tag}>TEXT${this.texts.push(text) - 1}</${tag}>`];
  }

  private async htmlWithin(parent: PagePart): Promise<string[]> {
    const html: string[][] = [];
    let run: PageContent[] = [];
    let before: PageContent | undefined;
    const endRun = (): void => {
      html.push(this.standIn("p", asParagraph(oneLine(run.map(inlineOf).join("")))));
      run = [];
    };
    for (const child of parent.children) {
      if (this.pacer.isDue) await this.pacer.pause();
      if (typeof child === "string") run.push(child);
      else if (isBlock(child)) {
        endRun();
        if (!this.article.leavesOut(child, { parent, before })) html.push(await this.htmlOf(child));
      } else if (child.tag === "br") endRun();
      else run.push(child);
      if (typeof child === "string" ? child.trim() : child.characters) before = child;
    }
    endRun();
    return html.flat();
  }

  private async htmlOf(part: PagePart): Promise<string[]> {
    const { tag } = part;
    if (part.characters === 0) return [];
    if (tag === "pre") return this.standIn("p", fenced(part));
    if (tag === "math-block") return this.standIn("p", `$$\n${texLine(textIn(part))}\n$$`);
    if (/^h\d$/.test(tag)) return this.standIn(tag, headingOf(part));
    if (tag === "table" && holdsData(part)) return this.htmlOfTable(part);
    const inner = await this.htmlWithin(part);
    if (!STRUCTURE.test(tag) || inner.length === 0) return inner;
    if (tag === "blockquote") return [`<${tag}>${inner.join("")}</${tag}>`];
    // An item that is one paragraph, with or without lists, is written without blank lines.
    const isTight = inner.slice(1).every((one) => /^<[uo]l/.test(one));
    if (tag === "li")
      return [`<li>${inner.join("").replace(/^<p>(\w+)<\/p>/, isTight ? "$1" : "$&")}</li>`];
    const first = Number(/^\d{1,6}$/.exec(part.attributes.start ?? "")?.[0] ?? 1);
    const lists: string[] = [];
    for (let at = 0; at < inner.length; at += ITEMS_AT_ONCE)
      lists.push(
        `<${tag} start="${first + at}">${inner.slice(at, at + ITEMS_AT_ONCE).join("")}</${tag}>`,
      );
    return lists;
  }

  private async htmlOfTable(table: PagePart): Promise<string[]> {
    const lines: string[] = [];
    for (const line of linesOfTable(table)) {
      if (this.pacer.isDue) await this.pacer.pause();
      lines.push(line);
    }
    const children = partsIn(table).filter(({ tag }) => tag === "caption");
    return [
      ...(await this.htmlWithin({ ...table, children })),
      ...this.standIn("p", lines.join("\n")),
    ];
  }
}
