import { applySplices, rangeOf, type Splice } from "../notes/splices";
import type { Checked } from "../ports/json";
import { LIMITS } from "../ports/limits";
import { withLostBackslashes, type ReplyText } from "./lost-backslashes";

const THINKING_START = /^<(think|thinking|reasoning)>/i;

/** The answer without leading reasoning. The same tags inside the answer are the answer's own text. */
export function withoutReasoning(reply: string): string {
  const text = reply.trim();
  if (/^(?:[{[]|```)/.test(text)) return text;
  // Some chat templates put the opening tag in the prompt, so only the closing one arrives.
  const opened = THINKING_START.exec(text)?.[1];
  const end = new RegExp(`</${opened ?? "think"}>`, "i").exec(text);
  if (end) return text.slice(end.index + end[0].length).trim();
  return opened ? "" : text;
}

/** Whether brackets outside strings nest past the limit. Checked first: validators recurse. */
export function nestsTooDeeply(json: string): boolean {
  let depth = 0;
  let inString = false;
  for (let index = 0; index < json.length; index++) {
    const character = json[index];
    if (character === '"') inString = !inString;
    else if (inString) index += character === "\\" ? 1 : 0;
    else if (character === "}" || character === "]") depth--;
    else if ((character === "{" || character === "[") && ++depth > LIMITS.replyNesting) return true;
  }
  return false;
}

const invalid = (error: string): Checked<never> => ({ ok: false, errors: [error] });

/** A string that is left open runs to the end, so that no quote is looked at twice. */
const STRING = /"[^"\\]*(?:\\[^][^"\\]*)*"?/g;
/** `\'` is left for the parser to refuse: it may be an accent or an apostrophe. */
const ESCAPE = /\\(?:u[\da-fA-F]{4}|["'\\/bfnrt])|\\/g;

const UNCLEAR_BACKSLASH = [
  "a string has a control character or a single backslash whose meaning is unclear.",
  String.raw`In JSON, double every backslash of LaTeX, code or a path: \\frac, \\nu, and \\\\ between rows.`,
  String.raw`Use \n and \t only for real line breaks and tabs, put $$ on lines of its own, and write symbols as themselves, not as \u escapes`,
].join(" ");

/** Keeps each backslash that begins no escape. Throws for a string that is faulty in another way. */
function decode(literal: string): ReplyText {
  const cuts = [...literal.matchAll(ESCAPE)].flatMap(({ 0: escape, index }) =>
    escape === "\\" ? index : [],
  );
  const lone = new Set<number>();
  let text = "";
  for (const [place, cut] of [0, ...cuts].entries()) {
    if (place > 0) lone.add((text += "\\").length - 1);
    const isLast = place === cuts.length;
    text += JSON.parse(`"${literal.slice(cut + 1, cuts[place])}${isLast ? "" : '"'}`) as string;
  }
  return { text, lone };
}

/** The JSON with its backslashes escaped as the model meant them. Null when that is unclear. */
function withEscapesMended(json: string): string | null {
  const splices: Splice[] = [];
  for (const match of json.matchAll(STRING)) {
    if (!match[0].includes("\\")) continue;
    const meant = withLostBackslashes(decode(match[0]));
    if (meant === null) return null;
    splices.push({ ...rangeOf(match), text: JSON.stringify(meant) });
  }
  return applySplices(json, splices);
}

/** The JSON object in an answer, which may have a code fence or a sentence around it, and LaTeX left unescaped. */
export function parseAnswer(answer: string): Checked<unknown> {
  if (answer === "") return invalid("the reply is empty");
  const fenced = answer.startsWith("{") ? 0 : Math.max(0, answer.search(/```(?:json)?\s*\{/i));
  const json = answer.slice(answer.indexOf("{", fenced), answer.lastIndexOf("}") + 1);
  if (nestsTooDeeply(json)) {
    return invalid(`the reply nests more than ${LIMITS.replyNesting} levels deep`);
  }
  try {
    const mended = withEscapesMended(json);
    return mended === null ? invalid(UNCLEAR_BACKSLASH) : { ok: true, value: JSON.parse(mended) };
  } catch {
    // The parser's own message would quote the reply, and errors are stored.
    return invalid("the reply is not one valid JSON object");
  }
}
