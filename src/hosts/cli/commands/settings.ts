import { readFile } from "node:fs/promises";
import { Argument } from "commander";
import { PROMPT_NAMES, type PromptName } from "../../../core/providers/prompts";
import { flatSettings, withSetting } from "../../../core/settings/setting-keys";
import { RULE_KEYS } from "../../../core/privacy/rules";
import { parseJson } from "../../../core/storage/json-store";
import type { CommandTools, Report } from "../../../core/commands/command";
import { oneOf, UsageError } from "../options";
import type { Session } from "../session";
import { coverageLines } from "./privacy";

export function addSettingsCommands({ program, words, action }: CommandTools): void {
  const { help } = words;
  program
    .command("config [key] [value]")
    .description(help.config)
    .option("--reset", help.configReset)
    .action(action(config));
  program
    .command("prompt")
    .description(help.prompt)
    .addArgument(
      new Argument("[name]", PROMPT_NAMES.join(", ")).argParser(oneOf(words, PROMPT_NAMES)),
    )
    .option("--file <path>", help.promptFrom)
    .option("--reset", help.promptReset)
    .action(action(prompt));
}

async function config(
  session: Session,
  key: string | undefined,
  text: string | undefined,
  { reset }: { reset?: true },
): Promise<Report> {
  const { razor, words, terminal } = session;
  const { settings } = razor;
  const defaults = flatSettings(settings.defaults());
  if (key !== undefined && !defaults.has(key)) {
    throw new UsageError(words.usage.unknownSetting(key, [...defaults.keys()]));
  }
  if (key !== undefined && (reset || text !== undefined)) {
    // A folder called 2026 is text; anything that is not text by default is read as JSON first.
    const parsed = typeof defaults.get(key) === "string" ? undefined : parseJson(text ?? "");
    const plain =
      Array.isArray(defaults.get(key)) && !/^\s*\[(?!\[)/.test(text ?? "") ? [text] : text;
    const value = reset ? defaults.get(key) : parsed === undefined ? plain : parsed;
    await settings.update((current) => withSetting(current, key, value));
    const rules = await razor.privacy.coverage(RULE_KEYS.filter((ruleKey) => ruleKey === key));
    for (const line of coverageLines(session, rules)) terminal.say(line);
    for (const folder of rules.flatMap(({ missing }) => missing))
      terminal.say(words.problem({ code: "rule-folder-missing", folder }));
  }
  const shown = [...flatSettings(settings.current)].filter(([name]) => (key ?? name) === name);
  return {
    json: { settings: Object.fromEntries(shown) },
    lines: shown.map(([name, value]) => `${name} = ${JSON.stringify(value)}`),
  };
}

async function prompt(
  session: Session,
  name: PromptName | undefined,
  { file, reset }: { file?: string; reset?: true },
): Promise<Report> {
  const {
    razor: { prompts },
    words,
  } = session;
  if (name === undefined) {
    if (file !== undefined || reset) throw new UsageError(words.usage.oneOf(PROMPT_NAMES));
    const all = PROMPT_NAMES.map((each) => ({
      name: each,
      overridden: prompts.isOverridden(each),
    }));
    const lines = all.map((each) =>
      each.overridden ? `${each.name} (${words.overridden})` : each.name,
    );
    return { json: { prompts: all }, lines };
  }
  if (reset) await prompts.reset(name);
  if (file !== undefined) {
    const parts = parseJson(await readFile(session.fileAt(file), "utf8").catch(() => ""));
    if (parts === undefined) throw new UsageError(words.usage.notJson(file));
    await prompts.override(name, parts);
  }
  return { json: prompts.get(name), lines: [JSON.stringify(prompts.get(name), null, 2)] };
}
