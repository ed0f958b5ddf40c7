import type { Feature } from "../../workbench/feature";
import { settingsCommands } from "./commands";
import { privacyCommands } from "./privacy-commands";
import { repairCommand } from "./repair-command";
import { settingsWords } from "./words";

export const settings = {
  order: 120,
  words: settingsWords,
  commands: [...settingsCommands, ...privacyCommands, repairCommand],
} satisfies Feature;
