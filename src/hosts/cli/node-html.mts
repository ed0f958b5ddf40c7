import type { HtmlTools } from "../../core/ports/html";
import { lazy } from "../../core/ports/lazy";

/** Domino mends a page as browsers do, and only LinkeDOM has the modern DOM that Readability calls. */
export const nodeHtml = lazy(async (): Promise<HtmlTools> => {
  const [{ default: domino }, { parseHTML }, { default: Turndown }] = await Promise.all([
    import("@mixmark-io/domino"),
    import("linkedom"),
    import("turndown"),
  ]);
  const turndown = new Turndown({ headingStyle: "atx" });
  return {
    parse: (html) =>
      parseHTML(domino.createDocument(html, true).documentElement.outerHTML).document,
    toMarkdown: (html) => turndown.turndown(html),
  };
});
