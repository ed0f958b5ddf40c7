import { htmlToMarkdown } from "obsidian";
import type { HtmlTools } from "../../core/ports/html";

export const obsidianHtml: HtmlTools = {
  parse: (html) => new DOMParser().parseFromString(html, "text/html"),
  toMarkdown: (html) => htmlToMarkdown(html),
};
