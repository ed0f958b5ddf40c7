import type { JsonSchema } from "../ports/json";

/** llama.cpp, which Ollama and LM Studio also run, refuses a grammar that repeats more often. */
export const MOST_REPETITIONS = 1999;

/** A backstop is this many times the length that is asked for, and never less than twice it. */
const BACKSTOP_FACTOR = 4;
const LEAST_BACKSTOP = 400;

/** In English, with its space. */
const CHARACTERS_IN_A_WORD = 6.5;

/**
 * The length at which a decoder stops a text that runs away. An honest text never comes near it, and a
 * reply that reaches it is refused. Without one, the limit on the whole reply stops the text.
 */
export function backstopOf({ maxLength = Infinity }: JsonSchema): number | undefined {
  if (2 * maxLength > MOST_REPETITIONS) return undefined;
  return Math.min(Math.max(BACKSTOP_FACTOR * maxLength, LEAST_BACKSTOP), MOST_REPETITIONS);
}

/** A field's size as a model is told it: in words, which it can judge better than characters. */
export function sizeInWords({ maxLength, maxItems, items, enum: choices }: JsonSchema): string[] {
  if (items) {
    const each = sizeInWords(items).map((size) => `each ${size}`);
    return maxItems === undefined ? each : [`at most ${maxItems}`, ...each];
  }
  if (choices || maxLength === undefined) return [];
  const words = maxLength / CHARACTERS_IN_A_WORD;
  return [`up to ${words < 10 ? Math.ceil(words) : 5 * Math.round(words / 5)} words`];
}
