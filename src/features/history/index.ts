import type { Feature } from "../../workbench/feature";
import { historyCommands } from "./commands";
import { reportCommands } from "./report-commands";
import { historyWords } from "./words";

export const history = {
  order: 80,
  words: historyWords,
  commands: [...historyCommands, ...reportCommands],
} satisfies Feature;
