import { blankOut, rangeOf, type Range } from "../splices";

const FENCE = /^[ \t>]*(?:(?:[-+*]|\d{1,9}[.)])[ \t][ \t>]*)*(`{3,}|~{3,})(.*)/gm;
const DISPLAY_MATH = /\\[^]|(\$\$(?:\\[^]?|[^\\$]+|\$(?!\$))*(?:\$\$)?)/g;
const ENVIRONMENT = /\\(begin|end) ?\{/g;

/** From each fence to the one that closes it, however the lines between are indented. */
function fencedIn(text: string): Range[] {
  const ranges: Range[] = [];
  let open: Readonly<{ start: number; fence: string }> | null = null;
  for (const match of text.matchAll(FENCE)) {
    const [, fence = "", rest = ""] = match;
    if (!open) {
      if (fence.startsWith("~") || !rest.includes("`")) open = { start: match.index, fence };
    } else if (fence.startsWith(open.fence) && rest.trim() === "") {
      ranges.push({ start: open.start, end: rangeOf(match).end });
      open = null;
    }
  }
  return open ? [...ranges, { start: open.start, end: text.length }] : ranges;
}

/** From each outermost `\begin` to its `\end`. */
function environmentsIn(text: string): Range[] {
  const ranges: Range[] = [];
  let [start, depth] = [0, 0];
  for (const { 1: word, index } of text.matchAll(ENVIRONMENT)) {
    if (word === "begin") {
      if (depth++ === 0) start = index;
    } else if (depth > 0 && --depth === 0) ranges.push({ start, end: index });
  }
  return depth > 0 ? [...ranges, { start, end: text.length }] : ranges;
}

/**
 * What a writer meant as code or math, going by its delimiters alone. The parser ends these at a blank
 * line, or at one that looks like a list or leaves it. One that is not closed takes the rest of the text.
 */
export function verbatimIn(body: string, inlineCode: readonly Range[]): Range[] {
  const fenced = fencedIn(body);
  const rest = blankOut(body, [...fenced, ...inlineCode]);
  const math = [...rest.matchAll(DISPLAY_MATH)].filter(([, formula]) => formula).map(rangeOf);
  return [...fenced, ...math, ...environmentsIn(rest)];
}

/** Ends at a space, a table's bar, a dash, or the punctuation of a script that has no spaces. */
const RUN = /[^\s|—，。、；：！？（）]+/g;
/** Beside a slash: a root, a last slash, a second one, or what joins the parts of a name. */
const PATH_SIGN =
  /^[^\p{L}\p{N}]*[/\\]|[/\\][^\p{L}\p{N}]*$|[/\\].*[/\\]|[\p{L}\p{N}][-_.:=][/\\a-z\d]/iu;
const QUERY_OR_FLAG = /[?&]\w+=|^[("'“]?(?:--|\.)[a-z]/i;

const isPath = (run: string): boolean =>
  (/[/\\]/.test(run) && PATH_SIGN.test(run)) || QUERY_OR_FLAG.test(run);

/** Paths, flags, and addresses with no scheme. Two plain words around a slash, as in "and/or", are prose. */
export const pathsIn = (text: string): Range[] =>
  [...text.matchAll(RUN)].filter(([run]) => isPath(run)).map(rangeOf);
