import { Argument, Option, type Command as Program } from "commander";
import type * as z from "zod";
import type { Command } from "../../core/commands/command";
import { describeField } from "../../core/commands/fields";
import type { Vocabulary } from "../../core/words/vocabulary";

export const flagOf = (key: string): string =>
  `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

export function argumentOf(key: string, schema: z.core.$ZodType, help = ""): Argument {
  const { isList, isRequired, choices } = describeField(schema);
  const name = key + (isList ? "..." : "");
  return new Argument(isRequired ? `<${name}>` : `[${name}]`, choices?.join(", ") ?? help);
}

/** Commander only gathers what was typed. `readInput` checks it, and never quotes it: it may hold a key. */
export function optionOf(key: string, schema: z.core.$ZodType, help = ""): Option {
  const {
    isFlag,
    isList,
    takesRest,
    placeholder = key,
    choices,
    byDefault,
  } = describeField(schema);
  const value = isFlag ? "" : ` <${choices?.join("|") ?? placeholder}${takesRest ? "..." : ""}>`;
  const usual =
    typeof byDefault === "string" || typeof byDefault === "number" ? ` (${byDefault})` : "";
  const option = new Option((key === "yes" ? "-y, " : "") + flagOf(key) + value, help + usual);
  // To Commander, `--no-context` would be the denial of a `--context`.
  option.negate = false;
  return isList
    ? option.argParser((typed, earlier?: string[]) => [...(earlier ?? []), typed])
    : option;
}

/** What to do when a command is typed. `given` holds its arguments and flags by field. */
export type Dispatch = (
  command: Command,
  given: Readonly<Record<string, unknown>>,
) => Promise<void>;

/** Adds every command of the table, each under its group. */
export function addCommands(
  program: Program,
  table: readonly Command[],
  words: Vocabulary,
  dispatch: Dispatch,
): void {
  const added = new Map([["", program]]);
  for (const command of table) {
    const { name, input, args = [] } = command;
    const [group, last] = [name.split(" ").slice(0, -1).join(" "), name.split(" ").at(-1) ?? name];
    const isDefault = table.some((other) => other.name === group && other.defaultsTo === last);
    const help = command.help(words);
    const typed = (added.get(group) ?? program)
      .command(last, { isDefault })
      .description(help.about);
    added.set(name, typed);
    for (const key of args)
      if (input[key]) typed.addArgument(argumentOf(key, input[key], help[key]));
    for (const [key, schema] of Object.entries(input))
      if (!args.includes(key)) typed.addOption(optionOf(key, schema, help[key]));
    if (command.defaultsTo !== undefined) continue;
    typed.action(() => {
      const values = typed.processedArgs as unknown[];
      const named = args
        .map((key, at) => [key, values[at]] as const)
        .filter(([, value]) => [value].flat().length > 0);
      return dispatch(command, { ...typed.opts(), ...Object.fromEntries(named) });
    });
  }
}
