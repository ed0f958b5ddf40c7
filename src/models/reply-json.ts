import type { Checked } from "../ports/json";
import { LIMITS } from "../ports/limits";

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

/** The JSON object in an answer, which may have a code fence or a sentence around it. */
export function parseAnswer(answer: string): Checked<unknown> {
  if (answer === "") return invalid("the reply is empty");
  const fenced = answer.startsWith("{") ? 0 : Math.max(0, answer.search(/```(?:json)?\s*\{/i));
  const json = answer.slice(answer.indexOf("{", fenced), answer.lastIndexOf("}") + 1);
  if (nestsTooDeeply(json)) {
    return invalid(`the reply nests more than ${LIMITS.replyNesting} levels deep`);
  }
  try {
    return { ok: true, value: JSON.parse(json) };
  } catch {
    // The parser's own message would quote the reply, and errors are stored.
    return invalid("the reply is not one valid JSON object");
  }
}
