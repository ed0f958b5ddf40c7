import type * as z from "zod";
import { UsageError } from "../../core/commands/command";
import { flag, oneOf, readInput, textField } from "../../core/commands/fields";
import { RUN_OPTIONS } from "../../core/commands/run-options";
import { LANGUAGES } from "../../core/ports/language";
import type { CommandWords } from "../../core/words/vocabulary";
import { flagOf } from "./usage.mts";

/** The flags that every command takes. */
export const GLOBAL_OPTIONS = {
  vault: textField("dir").optional(),
  configDir: textField("name").optional(),
  json: flag,
  ...RUN_OPTIONS,
  lang: oneOf(LANGUAGES).optional(),
};

export type GlobalOptions = Readonly<z.output<z.ZodObject<typeof GLOBAL_OPTIONS>>>;

export function readGlobalOptions(
  given: Readonly<Record<string, unknown>>,
  words: CommandWords,
): GlobalOptions {
  const options = readInput(GLOBAL_OPTIONS, given, words, flagOf);
  const other = (["baseUrl", "api"] as const).find((key) => key in options);
  if (other && "provider" in options)
    throw new UsageError(words.usage.notBoth("--provider", flagOf(other)));
  return options;
}
