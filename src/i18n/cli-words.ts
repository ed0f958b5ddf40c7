import type { Language } from "../notes/node-types";
import { cli as english } from "./en/cli";
import { vocabularyFor, type Vocabulary } from "./vocabulary";
import { cli as chinese } from "./zh/cli";

export type CliWords = typeof english & Vocabulary;

export const cliWords = (language: Language): CliWords => ({
  ...{ en: english, zh: chinese }[language],
  ...vocabularyFor(language),
});
