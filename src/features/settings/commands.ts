import * as z from "zod";
import { UsageError, type Report } from "../../core/commands/command";
import { flag, textField } from "../../core/commands/fields";
import { shellOf, type Session } from "../../core/commands/session";
import type { Prompt } from "../../core/models/prompt";
import { RULE_KEYS } from "../../core/privacy/rules";
import { flatSettings, withSetting } from "../../core/settings/setting-keys";
import { parseJson } from "../../core/storage/json-store";
import { commandsWith } from "../../workbench/command-table";
import { coverageLines } from "./privacy-commands";
import { settingsWords } from "./words";

const command = commandsWith(settingsWords);

export const settingsCommands = [
  command("config", {
    input: { key: z.string().optional(), value: z.string().optional(), reset: flag },
    args: ["key", "value"],
    hasNoPreview: true,
    worksInInnerVault: true,
    async run({ key, value, reset }, session) {
      const { settings } = session.razor;
      const defaults = flatSettings(settings, settings.defaults());
      if (key !== undefined) {
        if (!defaults.has(key))
          throw new UsageError(
            settingsWords(session.words).unknownSetting(key, [...defaults.keys()]),
          );
        if (reset) await changeSetting(session, key, defaults.get(key));
        else if (value !== undefined)
          await changeSetting(session, key, valueIn(value, defaults.get(key)));
      }
      const shown = [...flatSettings(settings)].filter(([name]) => (key ?? name) === name);
      return {
        json: { settings: Object.fromEntries(shown) },
        lines: shown.map(([name, setting]) => `${name} = ${JSON.stringify(setting)}`),
      };
    },
  }),
  command("prompt", {
    input: { name: z.string().optional(), file: textField("path").optional(), reset: flag },
    args: ["name"],
    hasNoPreview: true,
    async run({ name, file, reset }, session) {
      if (name === undefined && file === undefined && !reset) return listPrompts(session);
      const { prompts } = session.razor;
      const prompt = promptNamed(session, name);
      if (reset) await prompts.reset(prompt);
      if (file !== undefined) await prompts.override(prompt, await readJson(session, file));
      const template = prompts.get(prompt);
      return { json: template, lines: [JSON.stringify(template, null, 2)] };
    },
  }),
];

/** A folder called 2026 is text; anything that is not text by default is read as JSON first. */
function valueIn(typed: string, byDefault: unknown): unknown {
  const parsed = typeof byDefault === "string" ? undefined : parseJson(typed);
  if (parsed !== undefined) return parsed;
  return Array.isArray(byDefault) && !/^\s*\[(?!\[)/.test(typed) ? [typed] : typed;
}

/** Of a privacy rule, it tells what it now covers. */
async function changeSetting(
  { razor, terminal, words }: Session,
  key: string,
  value: unknown,
): Promise<void> {
  await razor.settings.update((current) => withSetting(current, key, value));
  const rules = await razor.rules.coverage(RULE_KEYS.filter((ruleKey) => ruleKey === key));
  for (const line of coverageLines(rules, words)) terminal.say(line);
  for (const folder of rules.flatMap(({ missing }) => missing))
    terminal.say(words.problem({ code: "rule-folder-missing", folder }));
}

function listPrompts({ razor: { prompts }, words }: Session): Report {
  const all = prompts.all.map((one) => ({ name: one.name, overridden: prompts.isOverridden(one) }));
  const mark = settingsWords(words).overridden;
  const lines = all.map(({ name, overridden }) => (overridden ? `${name} (${mark})` : name));
  return { json: { prompts: all }, lines };
}

/** In any letter case. */
function promptNamed({ razor: { prompts }, words }: Session, typed = ""): Prompt {
  const prompt = prompts.all.find(({ name }) => name.toLowerCase() === typed.trim().toLowerCase());
  if (!prompt) throw new UsageError(words.usage.oneOf(prompts.all.map(({ name }) => name)));
  return prompt;
}

async function readJson(session: Session, file: string): Promise<unknown> {
  const shell = shellOf(session);
  const value = parseJson(await shell.readText(file).catch(() => ""));
  if (value === undefined) throw new UsageError(settingsWords(session.words).notJson(file));
  return value;
}
