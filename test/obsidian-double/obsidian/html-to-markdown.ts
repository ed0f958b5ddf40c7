import Turndown from "turndown";

/** Turndown, as in the app. Its options there are unconfirmed, so these differ from the command line's. */
export function htmlToMarkdown(html) {
  const turndown = new Turndown({ headingStyle: "atx", bulletListMarker: "-" });
  turndown.escape = (text) => text;
  return turndown.turndown(html);
}
