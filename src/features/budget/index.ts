import type { Feature } from "../../workbench/feature";
import { budgetCommands } from "./commands";
import { budgetWords } from "./words";

export const budget = {
  order: 90,
  words: budgetWords,
  commands: budgetCommands,
} satisfies Feature;
