import { InvalidArgumentError, Option, type Command } from "commander";
import type { CapUnit } from "../../core/budget/caps";
import type { CliWords } from "../../i18n/cli-words";
import { mayHoldKey, parseAddress } from "../../core/models/address";
import type { ApiType } from "../../core/models/profile";
import { LANGUAGES } from "../../core/notes/node-types";
import { MAX_CONCURRENCY } from "../../core/queue/queue-state";

export interface GlobalOptions {
  readonly vault?: string;
  readonly configDir?: string;
  readonly json?: true;
  readonly yes?: true;
  readonly dryRun?: true;
  readonly preview?: true;
  readonly baseUrl?: string;
  readonly local?: true;
  readonly model?: string;
  readonly api?: Exclude<ApiType, "embedded">;
  readonly embeddingUrl?: string;
  readonly embeddingLocal?: true;
  readonly embeddingModel?: string;
  readonly provider?: string;
  readonly contextTokens?: number;
  readonly concurrency?: number;
  readonly maxTokens?: number;
  readonly maxUsd?: number;
}

/** The command was typed wrongly, or asked a question that nobody could answer. Exit code 2. */
export class UsageError extends Error {}

const MAX_CONTEXT_TOKENS = 100_000_000;

export const wholeNumber =
  (words: CliWords, max: number) =>
  (text: string): number => {
    const number = Number(text);
    if (Number.isInteger(number) && number >= 1 && number <= max) return number;
    throw new InvalidArgumentError(words.usage.wholeNumber(max));
  };

/** Takes dollars with or without their sign. */
export const amountIn =
  (words: CliWords, unit: CapUnit) =>
  (text: string): number => {
    const digits = text.trim().replace(unit === "usd" ? /^\$/ : /,(?=\d{3}\b)/g, "");
    const number = digits === "" ? NaN : Number(digits);
    if (number >= 0 && (unit === "usd" ? Number.isFinite(number) : Number.isSafeInteger(number)))
      return number;
    throw new InvalidArgumentError(words.budget.cli.notAnAmount);
  };

/** Commander would quote the argument in its own kind of error, key and all. */
export const address =
  (words: CliWords, flag: string, keyVariable: string | null) =>
  (text: string): string => {
    if (mayHoldKey(text)) throw new UsageError(words.usage.keyInAddress(flag, keyVariable));
    if (!parseAddress(text)) throw new UsageError(words.usage.notAnAddress(flag));
    return text;
  };

/** Accepts a choice in any letter case. */
export const oneOf =
  <Choice extends string>(words: CliWords, choices: readonly Choice[]) =>
  (text: string): Choice => {
    const choice = choices.find((other) => other.toLowerCase() === text.trim().toLowerCase());
    if (choice === undefined) throw new InvalidArgumentError(words.usage.oneOf(choices));
    return choice;
  };

export const choiceOption = (
  words: CliWords,
  flags: string,
  description: string,
  choices: readonly string[],
): Option => new Option(flags, description).choices(choices).argParser(oneOf(words, choices));

export function addGlobalOptions(program: Command, words: CliWords): void {
  const { help } = words;
  program
    .option("--vault <dir>", help.vault)
    .option("--config-dir <name>", help.configDir)
    .option("--json", help.json)
    .option("-y, --yes", help.yes)
    .option("--dry-run", help.dryRun)
    .option("--preview", help.preview)
    .option("--base-url <url>", help.baseUrl, address(words, "--base-url", "RAZOR_API_KEY"))
    .option("--local", help.local)
    .option("--model <name>", help.model)
    .addOption(choiceOption(words, "--api <api>", help.api, ["openai", "gemini", "ollama"]))
    .addOption(new Option("--provider <id>", help.provider).conflicts(["baseUrl", "api"]))
    .option("--context-tokens <n>", help.contextTokens, wholeNumber(words, MAX_CONTEXT_TOKENS))
    .option(
      "--embedding-url <url>",
      words.duplicates.help.embeddingUrl,
      address(words, "--embedding-url", "RAZOR_KEY_EMBEDDINGS"),
    )
    .option("--embedding-local", help.embeddingLocal)
    .option("--embedding-model <name>", words.duplicates.help.embeddingModel)
    .option("--max-tokens <n>", words.budget.cli.maxTokens, amountIn(words, "tokens"))
    .option("--max-usd <n>", words.budget.cli.maxUsd, amountIn(words, "usd"))
    .option("--concurrency <n>", help.concurrency, wholeNumber(words, MAX_CONCURRENCY))
    .addOption(choiceOption(words, "--lang <language>", help.lang, LANGUAGES));
}

/** Collects an option that may be given several times. */
export const repeatable = (text: string, earlier: readonly string[] = []): string[] => [
  ...earlier,
  text,
];
