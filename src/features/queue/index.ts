import type { Feature } from "../../workbench/feature";
import { queueCommands } from "./commands";
import { heldCommands } from "./held-commands";
import { queueWords } from "./words";

export const queue = {
  order: 70,
  words: queueWords,
  commands: [...queueCommands, ...heldCommands],
} satisfies Feature;
