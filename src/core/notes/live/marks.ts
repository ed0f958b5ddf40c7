import { commentsIn } from "../comments";
import { withLf } from "../line-ends";
import { BLANK, coverOf, insert, rangeOf, type Range, type Splice } from "../splices";
import { entitiesFor, escapeAt, type Effect, type Found, type Layers } from "./finding";

export const CONTROLS = /[^\P{Cc}\t\n\r]|[\p{Cs}\u202A-\u202E\u2066-\u2069\uFEFF]/gu;
/** Commands that link, load or style. */
const ACTIVE_TEX =
  /\\(href|url|require|style|class|cssId|data|unicode|mmlToken)\b(?:\s*\{[^{}\n]*\})?/g;

export function inComments(layers: Layers, known: ReadonlySet<string>): Found[] {
  const { text, prose } = layers;
  const isKnown = ({ start, end }: Range): boolean => known.has(withLf(text.slice(start, end)));
  const comments = commentsIn(prose, known.size > 0 ? isKnown : undefined);
  const isInComment = coverOf(text, comments);
  const strays = [...prose.matchAll(/%%/g)].filter(({ index }) => !isInComment(index)).map(rangeOf);
  return [...comments, ...strays].map(({ start, end }) => ({
    start,
    end,
    effect: end - start > 2 ? "hides" : "swallows",
    identity: "%%",
    defuse: [...new Set([start + 1, end - 1])].map((at) => escapeAt(layers, at)),
  }));
}

/** Only marks stand before it on its line, a footnote's label among them. */
const mayOpenFence = ({ input, index }: RegExpExecArray): boolean =>
  !/[\p{L}，。](?:[^\]\r\n\p{L}]*)$/u.test(input.slice(Math.max(0, index - 8), index));

/** Marks that pair with nothing here but could elsewhere, active TeX, and control characters. */
export function inStrayMarks({ text, prose, words }: Layers): Found[] {
  const each = (
    layer: string,
    pattern: RegExp,
    effect: Effect,
    defuse: (match: RegExpExecArray) => Splice | null,
  ): Found[] =>
    [...layer.matchAll(pattern)].flatMap((match) => {
      const splice = defuse(match);
      const identity = `${pattern.source} ${match[1] ?? ""}`;
      // What follows a fence's marks would be its language.
      const end = rangeOf(match).end + (match.groups?.label?.length ?? 0);
      return splice ? { start: match.index, end, effect, identity, defuse: [splice] } : [];
    });
  const linesWithDollar = [...prose.matchAll(/^.*$/gm)].filter(([line]) => line.includes("$"));
  const mayBeMath = coverOf(text, linesWithDollar.map(rangeOf));
  return [
    ...each(prose, /(?:\\?`{3,}|~{3,})(?=(?<label>[^\s`~]*))/g, "forges", (match) =>
      mayOpenFence(match) ? entitiesFor(match) : null,
    ),
    ...each(prose, /(?:\\?`)+/g, "forges", (match) =>
      match[0].includes("```") && mayOpenFence(match) ? null : entitiesFor(match),
    ),
    ...each(words, /\\[\\$]|\$\$/g, "swallows", (match) =>
      match[0] === "$$" ? { ...rangeOf(match), text: "\\$\\$" } : null,
    ),
    ...each(prose, ACTIVE_TEX, "runs", ({ index }) =>
      words[index] === BLANK || mayBeMath(index) ? insert(index + 1, " ") : null,
    ),
    // An address would take in the opening mark of code that touches it, and so set the code free.
    ...each(prose, /(?::\/\/|www\.|mailto:|xmpp:)[^\s\0]*/gi, "forges", (match) => {
      const { end } = rangeOf(match);
      return text[end] === "`" ? insert(end, " ") : null;
    }),
    ...each(text, CONTROLS, "forges", (match) => ({ ...rangeOf(match), text: "" })),
  ];
}
