import type { Feature } from "../../workbench/feature";
import { sourceSettingsSchema } from "./intake/settings";
import { readingWords } from "./words";

/** Reads papers, web pages and long notes into the vault. */
export const reading = {
  order: 12,
  words: readingWords,
  settings: { sources: sourceSettingsSchema },
  commands: [],
} satisfies Feature;
