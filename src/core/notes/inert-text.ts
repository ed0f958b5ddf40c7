import { WORD_JOINER } from "./live/code";
import { defused } from "./live/defuse";
import { CONTAINER_MARKS, type Found, type Layers } from "./live/finding";
import { inCheckEntries, inHeadings, inOpeningDashes, inUnderlines } from "./live/headings";
import { CONTROLS } from "./live/marks";
import { inTexDelimiters } from "./live/tex";
import { insert, rangeOf } from "./splices";

/** The level of the highest heading that a text under a `##` heading may have. */
const WITHIN_SECTION = 3;

/** A tag, and not "#1". Nobody reviews a new text, and a tag may decide what becomes of its note. */
const TAG = new RegExp(`(?:${CONTAINER_MARKS}|[ \\t])#(?=\\d*[\\p{L}_/-])`, "gmu");

const inTags = ({ words }: Layers): Found[] =>
  Array.from(words.matchAll(TAG), rangeOf).map(({ start, end }) => ({
    ...{ start, end, effect: "forges", identity: "#" },
    defuse: [insert(end - 1, "\\")],
  }));

/**
 * A model's text, to stand as whole blocks: it forges no section or tag, loads nothing, runs nothing
 * and leaves nothing open. Its headings sink to `topLevel`. All else renders as it was written.
 */
export function inertText(text: string, topLevel = WITHIN_SECTION): string {
  const lines = clean(text)
    .split("\n")
    .map((line) => line.trimEnd());
  return defused(lines.join("\n").trim(), [], (layers) => [
    ...inOpeningDashes(layers, true),
    ...inHeadings(layers, topLevel),
    ...inUnderlines(layers, (title) => !/^#{1,6} /.test(title)),
    ...inCheckEntries(layers),
    ...inTags(layers),
    ...inTexDelimiters(layers),
  ]);
}

/** As `inertText`, on one line, for a heading or a list item. */
export function inertLine(text: string): string {
  const line = toOneLine(text)
    .replace(/^(?:[>#]|~~~|[-+*](?= |$)|[-*_][-*_ ]*$|\[(?=\^[^\]]*\]:))/, "\\$&")
    .replace(/^`{3,}(?=[^`]*$)/, (marks) => "&#96;".repeat(marks.length))
    .replace(/^(\d{1,9})([.)](?: |$))/, "$1\\$2")
    .replace(/ (#+)$/, " \\$1");
  const inert = defused(line, [], (layers) => [...inTags(layers), ...inTexDelimiters(layers)]);
  // A last backslash would escape whatever is set after it.
  return inert.replace(/\\.?/g, (escape) => escape.padEnd(2, "\\"));
}

/** As `inertLine`, for text that will be set in bold. Bold marks of its own around it are dropped. */
export function inertBold(text: string): string {
  const bare = toOneLine(text).replace(/^\*\*([^*\s](?:[^*]*[^*\s])?)\*\*$/, "$1");
  const unmarked = bare.includes("**") ? bare.replaceAll("`", "&#96;") : bare;
  return inertLine(
    unmarked.replace(/\\.|`[^`*]*`|\$[^$\s*](?:[^$*]|\*(?!\*))*\$|\*/g, (t) =>
      t === "*" ? "\\*" : t,
    ),
  );
}

/** For a property, which Obsidian shows unrendered and a query may render: no escapes to see. */
export const inertProperty = (text: string): string =>
  toOneLine(text)
    .replace(/(<|&lt;|&#0*60;|&#x0*3c;)(?=\\?%)|<(?=[a-z/!?])|!(?=\[)|%(?=%)/gi, "$& ")
    .replace(/\]\((?!https?:\/\/)/g, "] (")
    .replace(/`(?= ?\$?=)/g, `\`${WORD_JOINER}`);

const clean = (text: string): string =>
  text.replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, "\n").replace(CONTROLS, "");

const toOneLine = (text: string): string => clean(text).replace(/\s+/g, " ").trim();
