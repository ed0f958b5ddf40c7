import { BLANK, insert, rangeOf, type Splice } from "../splices";
import { originOf, type Effect, type Found, type Layers } from "./finding";

const TAG = /<(\/?[a-z][^\s/<>]*|[/!?])(?:[^<>=\n]+|=\s*"[^"]*"|=\s*'[^']*'|=|\n(?!\s*\n))*>?/gi;
const HARMLESS_TAG = /^<(?:\/?(?:br|sub|sup|kbd|mark|u) ?\/?|https?:\/\/[^\s<>]*)>$/i;
const SCRIPT = /<(script|style)\b(?:[^<]+|<(?!\/?\1\b))*/gi;
const ACTIVE_ATTRIBUTE =
  /[\s/"'](on\w+|src\w*|[\w:]*href|data|\w*action|background|poster|ping|style)\s*=\s*["']?([^"'>]*)/gi;

export function inHtml({ text, prose, words }: Layers): Found[] {
  const defuseAt = (at: number): Splice[] => {
    if (words[at] === BLANK) return [insert(at + 1, " ")];
    const isEscaped = /^[^\\]?\\$/.test(text.slice(Math.max(0, at - 2), at));
    return [{ start: isEscaped ? at - 1 : at, end: at + 1, text: "&lt;" }];
  };
  const tags = [...prose.matchAll(TAG)].flatMap((match): Found[] => {
    const { 0: tag, 1: name = "", index: start } = match;
    // A tag that begins a line may begin a block of HTML, in which code is not code.
    const followsText = /[^\s>*+.)-][ .)*]{0,3}$/.test(prose.slice(Math.max(0, start - 4), start));
    if (tag.startsWith("<!--") || (HARMLESS_TAG.test(tag) && followsText)) return [];
    const active = [...tag.matchAll(ACTIVE_ATTRIBUTE)].flatMap(({ 1: key = "", 2: value = "" }) => {
      if (/^style$/i.test(key) && !/[(\\&]/.test(value.replace(/(?:rgba?|var)\(/g, ""))) return [];
      return `${key}=${/^(?:on|style)/i.test(key) ? "" : originOf(value.trim())}`;
    });
    const runs = active.some((key) => /^(?:on|srcdoc)|script:/i.test(key));
    const fetches = active.some((key) => !/^href=(?:$|https?:)/i.test(key));
    const effect = runs ? "runs" : fetches ? "fetches" : "forges";
    const identity = `<${active.length > 0 ? name : ""} ${active.join(" ")}`.toLowerCase();
    return [{ ...rangeOf(match), effect, identity, defuse: defuseAt(start) }];
  });
  const whole = (pattern: RegExp, effect: Effect): Found[] =>
    Array.from(prose.matchAll(pattern), (match) => ({
      ...rangeOf(match),
      effect: effect === "hides" && !match[0].endsWith("-->") ? "swallows" : effect,
      identity: `<${match[1] ?? ""}>`.toLowerCase(),
      defuse: defuseAt(match.index),
    }));
  return [
    ...tags,
    ...whole(SCRIPT, "runs"),
    ...whole(/<(!--)(?:[^<-]+|<(?!!--)|-(?!->))*(?:-->)?/g, "hides"),
  ];
}
