// Built as a file of its own, so that a command that meets no web page does not parse it.
import domino from "@mixmark-io/domino";
import { parseHTML } from "linkedom";
import Turndown from "turndown";
import type { HtmlTools } from "../../core/ports/html";

const turndown = new Turndown({ headingStyle: "atx" });

/** Domino mends a page as browsers do, and only LinkeDOM has the modern DOM that Readability calls. */
export const htmlTools: HtmlTools = {
  parse: (html) => parseHTML(domino.createDocument(html, true).documentElement.outerHTML).document,
  toMarkdown: (html) => turndown.turndown(html),
};
