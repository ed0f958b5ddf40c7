import { ENTRY_WORDS } from "../../features/facts/entries";
import type { Verdict } from "../../features/facts/finding";

export const factTerms = {
  factVerdicts: ENTRY_WORDS.en,
  factCounts: ({ supported, refuted, unverifiable }: Record<Verdict, number>): string =>
    `${supported} supported, ${refuted} refuted, ${unverifiable} unverifiable`,
  groundingTerms:
    "Google's terms for Grounding with Google Search say that results are for you alone, are shown with Google's Search Suggestions, and may not be altered or cached. Whether they allow saving verdicts and links in a note is unconfirmed. Searches need a paid key, and are billed apart from tokens.",
};
