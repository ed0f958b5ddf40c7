import { insert, rangeOf } from "../splices";
import type { Found, Layers } from "./finding";

const INLINE = /\\\(((?:[^\\\r\n]|\\[^()\r\n]){1,2000})\\\)/g;
const DISPLAY = /\\\[((?:[^\\\n]|\\\\\[|\\[^[\]]|\n(?!\s*\n)){1,4000})\\\]/g;
/** Display math that follows an item without being indented, and so ends its list. */
const UNDER_ITEM = /^([ \t]*(?:[-+*]|\d{1,9}[.)]) ).*(?:\r\n?|\n)(\$\$[^$]+\$\$)/gm;
/** Brackets are also escaped so that they show, as in `\[1\]` and `\(see above\)`. */
const FORMULA = /[\\^_=+<>]|^\s/;
const SYMBOL = /^[a-z\d]$|^[a-z](?:[(,/*-]|\s[-/*]\s)[\w\s(),/*-]+$/i;

/** Math that Obsidian would not show as meant, as in LaTeX's own delimiters. Defusing it mends that. */
export function inTexDelimiters({ text, prose, words }: Layers): Found[] {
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
    ...[...prose.matchAll(UNDER_ITEM)].map(indented),
  ];
}

function indented({ 0: whole, 1: marker = "", 2: math = "", index }: RegExpExecArray): Found {
  const [start, end] = [index + whole.length - math.length, index + whole.length];
  const indent = marker.replace(/\S/g, " ");
  const defuse = Array.from(math.matchAll(/.+/g), (line) => insert(start + line.index, indent));
  return { start, end, effect: "forges", identity: "math under an item", defuse };
}

const beginsLine = (text: string, at: number): boolean =>
  /[\r\n][ \t>]*(?:[-+*] |\d+[.)] )?$/.test(`\n${text.slice(Math.max(0, at - 40), at)}`);
