import type { JsonSchema } from "../../../core/ports/json";

const SHARED_RULES = String.raw`
quote ::= "\""
escape ::= "\\" ["\\n]
char ::= [^"\\\x00-\x1F\x7F] | escape
opener ::= [0-9A-Za-z] | [^\x00-\xBF]
integer ::= "-"? ("0" | [1-9] [0-9]{0,14})
number ::= integer ("." [0-9]{1,6})?
boolean ::= "true" | "false"
`;

/**
 * A GBNF grammar for JSON that fits `schema`, with every property present and in order. It allows
 * one layout, on one line, so that no token goes on indentation. It takes a `wireSchema`.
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
  return max === 0 ? "" : `${item}{${Math.max(min, 0)},${max === Infinity ? "" : max}}`;
}

function list(item: string, min: number, max = Infinity): string {
  if (max === 0) return '"[]"';
  const items = `${item} ${repeat(`(", " ${item})`, min - 1, max - 1)}`;
  return `"[" (${items})${min === 0 ? "?" : ""} "]"`;
}

/** It opens with a word: a small model that starts on punctuation does not find its way back. */
const text = ({ minLength = 0, maxLength = Infinity }: JsonSchema): string =>
  `opener ${repeat("char", minLength - 1, maxLength - 1)}`;
