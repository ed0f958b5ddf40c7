import type { Feature } from "../../workbench/feature";
import { statusCommands } from "./commands";
import { statusWords } from "./words";

export const status = {
  order: 100,
  words: statusWords,
  commands: statusCommands,
} satisfies Feature;
