import { requireApiVersion, type CliData, type CliFlags, type Plugin } from "obsidian";
import { COMMANDS } from "../../app/product";
import { describeField, flag } from "../../core/commands/fields";
import { answerInApp } from "../../core/commands/in-app";
import type { Workbench } from "../../workbench/workbench";
import { hostWords } from "./words";

/** Offers the commands that have `inApp` as `obsidian <plugin id>:<name>`, in an app that has a command line. */
export function addCliHandlers(
  plugin: Plugin,
  { razor, words }: Workbench,
  load: () => Promise<void>,
): void {
  const { cliFlags } = hostWords(words);
  for (const command of COMMANDS) {
    const { inApp, input } = command;
    if (!inApp) continue;
    const help = command.help(words);
    const flags: CliFlags = { json: { description: cliFlags.json } };
    for (const [name, key] of Object.entries(inApp.flags ?? {})) {
      const { isFlag, isRequired, choices, placeholder = name } = describeField(input[key] ?? flag);
      flags[name] = {
        description: help[key] ?? "",
        value: isFlag ? undefined : (choices?.join("|") ?? `<${placeholder}>`),
        required: isRequired || inApp.required?.includes(name),
      };
    }
    if (inApp.waits === "if-asked") flags.wait = { description: cliFlags.wait };
    const handle = (given: CliData): Promise<string> =>
      load().then(() => answerInApp(razor, command, given));
    if (requireApiVersion("1.12.2"))
      plugin.registerCliHandler(`${plugin.manifest.id}:${inApp.name}`, help.about, flags, handle);
  }
}
