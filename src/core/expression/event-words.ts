import type { Language } from "../notes/node-types";
import type { EventWords } from "./event-wording";
import { eventWordsEn } from "./event-words-en";
import { eventWordsZh } from "./event-words-zh";
import { templateFor } from "./narrative";
import type { Placed } from "./trace-view";

const WORDS: Readonly<Record<Language, EventWords>> = { en: eventWordsEn, zh: eventWordsZh };

export function sentenceFor({ type, payload }: Placed, language: Language): string {
  if (type === "governance_decision")
    return templateFor(payload.decision, payload.trigger).text[language];
  return (WORDS[language][type] as (facts: typeof payload) => string)(payload);
}
