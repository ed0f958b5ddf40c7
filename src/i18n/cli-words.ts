import type { Language } from "../core/notes/node-types";
import { cli as english } from "../core/words/en/terminal";
import { vocabularyFor, type Vocabulary } from "../core/words/vocabulary";
import { cli as chinese } from "../core/words/zh/terminal";

export type CliWords = typeof english & Vocabulary;

export const cliWords = (language: Language): CliWords => ({
  ...{ en: english, zh: chinese }[language],
  ...vocabularyFor(language),
});
