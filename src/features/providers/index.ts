import type { Feature } from "../../workbench/feature";
import { providerCommands } from "./commands";
import { embeddingCommands } from "./embedding-commands";
import { providerWords } from "./words";

export const providers = {
  order: 110,
  words: providerWords,
  commands: [...providerCommands, ...embeddingCommands],
} satisfies Feature;
