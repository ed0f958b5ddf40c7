import type { JsonSchema } from "../../../core/ports/json";

/** llama.cpp refuses a grammar that repeats anything about 2,000 times. */
const MAX_REPEATS = 1500;

/** A string that may be this long is prose, and should end where a sentence does. */
const PROSE_FROM_LENGTH = 120;

/** Past this share of its limit, prose ends with the sentence it is in. */
const LAST_SENTENCE_FROM = 0.5;

const SHARED_RULES = String.raw`
quote ::= "\""
escape ::= "\\" ["\\n]
char ::= [^"\\\x00-\x1F\x7F] | escape
opener ::= [0-9A-Za-z] | [^\x00-\xBF]
closer ::= [^"\\\x00-\x20\x7F,;:] | escape
nonstop ::= [^"\\\x00-\x1F\x7F.!?\u3002\uFF01\uFF1F] | escape
integer ::= "-"? ("0" | [1-9] [0-9]{0,14})
number ::= integer ("." [0-9]{1,6})?
boolean ::= "true" | "false"
`;

/**
 * A GBNF grammar for JSON that fits `schema`, with every property present and in order. It allows
 * one layout, on one line, so that no token goes on indentation.
 */
export function grammarFor(schema: JsonSchema): string {
  const rules: string[] = [];

  function rule(node: JsonSchema): string {
    return named(define(node));
  }

  function named(definition: string): string {
    const name = `value-${rules.length}`;
    rules.push(`${name} ::= ${definition}`);
    return name;
  }

  function define(node: JsonSchema): string {
    if (node.enum) return node.enum.map((value) => literal(JSON.stringify(value))).join(" | ");
    switch (node.type) {
      case "object": {
        const members = Object.entries(node.properties ?? {}).map(
          ([key, value]) => `${literal(`${JSON.stringify(key)}: `)} ${rule(value)}`,
        );
        return `"{" ${members.join(' ", " ')} "}"`;
      }
      case "array":
        return list(rule(node.items ?? { type: "string" }), node.minItems ?? 0, node.maxItems);
      case "string":
        if (node.maxLength === 0) return "quote quote";
        // Named, because llama.cpp counts `?` after a group as repeating all that is in it.
        return `quote ${named(text(node))}${node.minLength ? "" : "?"} quote`;
      default:
        return node.type;
    }
  }

  const root = rule(schema);
  return `root ::= ${root}\n${rules.join("\n")}${SHARED_RULES}`;
}

const literal = (value: string): string => `"${value.replace(/["\\]/g, "\\$&")}"`;

function repeat(item: string, min: number, max = Infinity): string {
  const most = max === Infinity ? "" : Math.min(max, MAX_REPEATS);
  return max === 0 ? "" : `${item}{${Math.min(Math.max(min, 0), MAX_REPEATS)},${most}}`;
}

function list(item: string, min: number, max = Infinity): string {
  if (max === 0) return '"[]"';
  const items = `${item} ${repeat(`(", " ${item})`, min - 1, max - 1)}`;
  return `"[" (${items})${min === 0 ? "?" : ""} "]"`;
}

/** It opens with a word: a small model that starts on punctuation does not find its way back. */
function text({ minLength = 0, maxLength = Infinity }: JsonSchema): string {
  const isProse = maxLength >= PROSE_FROM_LENGTH && maxLength !== Infinity;
  if (!isProse) return `opener ${repeat("char", minLength - 1, maxLength - 1)}`;

  // These count what lies between the first character and the last.
  const [min, max] = [minLength - 2, maxLength - 2];
  const free = Math.min(Math.max(min, Math.floor(max * LAST_SENTENCE_FROM)), MAX_REPEATS);
  const short = repeat("char", min, free);
  const long = `${repeat("char", free, free)} ${repeat("nonstop", 0, max - free)}`;
  return `opener (${short} | ${long}) closer${minLength < 2 ? " | opener" : ""}`;
}
