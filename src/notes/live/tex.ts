import { rangeOf } from "../splices";
import type { Found, Layers } from "./finding";

const INLINE = /\\\(((?:[^\\\r\n]|\\[^()\r\n]){1,2000})\\\)/g;
const DISPLAY = /\\\[((?:[^\\\n]|\\\\\[|\\[^[\]]|\n(?!\s*\n)){1,4000})\\\]/g;
/** Brackets are also escaped so that they show, as in `\[1\]` and `\(see above\)`. */
const FORMULA = /[\\^_=+<>]|^\s/;
const SYMBOL = /^[a-z\d]$|^[a-z](?:[(,/*-]|\s[-/*]\s)[\w\s(),/*-]+$/i;

/** Math in LaTeX's own delimiters, which Obsidian shows as source. Defusing it gives Obsidian's. */
export function inTexDelimiters({ text, words }: Layers): Found[] {
  const found = (match: RegExpExecArray, marks: string): Found[] => {
    const { start, end } = rangeOf(match);
    const formula = text.slice(start + 2, end - 2);
    const isMath = FORMULA.test(formula) || (marks === "$" && SYMBOL.test(formula));
    if (!isMath || /[$`]/.test(formula) || /[!\\\]]/.test(text.charAt(start - 1))) return [];
    const standsAlone = /^[ \t]*[\r\n]/.test(formula) && beginsLine(text, start);
    const inner = standsAlone ? formula : formula.trim().replace(/\s*\n[\s>]*/g, " ");
    const defuse = [{ start, end, text: marks + inner + marks }];
    return [{ start, end, effect: "forges", identity: `tex ${marks}`, defuse }];
  };
  return [
    ...[...words.matchAll(INLINE)].flatMap((match) => found(match, "$")),
    ...[...words.matchAll(DISPLAY)].flatMap((match) => found(match, "$$")),
  ];
}

const beginsLine = (text: string, at: number): boolean =>
  /[\r\n][ \t>]*(?:[-+*] |\d+[.)] )?$/.test(`\n${text.slice(Math.max(0, at - 40), at)}`);
