import { inLanguage, translated, type Language } from "../ports/language";
import { eventWordsEn } from "./event-words-en";
import { eventWordsZh } from "./event-words-zh";
import { templateFor } from "./narrative";
import type { Placed } from "./trace-view";

const eventWords = translated({ en: eventWordsEn, zh: eventWordsZh });

export function sentenceFor({ type, payload }: Placed, language: Language): string {
  if (type === "governance_decision")
    return inLanguage(templateFor(payload.decision, payload.trigger).text, language);
  return (eventWords(language)[type] as (facts: typeof payload) => string)(payload);
}
