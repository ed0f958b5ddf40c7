import { promptsOf } from "../../core/models/prompt";
import abstraction from "./prompts/abstraction.json";
import classification from "./prompts/classification.json";
import content from "./prompts/content.json";
import excerpts from "./prompts/excerpts.json";
import metadata from "./prompts/metadata.json";
import normalization from "./prompts/normalization.json";
import revision from "./prompts/revision.json";

export const PROMPTS = promptsOf({
  normalization,
  metadata,
  content,
  excerpts,
  revision,
  abstraction,
  classification,
});

/** What a writer is to make of the numbered passages. */
const BASIS = {
  sources:
    "The numbered passages are the user's sources, and your only material. Write only what they say about this concept, in your own words, and add nothing from memory or from the user's other notes, however sure you are. Put a quotation's mark after every sentence and every item: one without a mark is deleted, so each must read well without its neighbours. Where the sources are silent on a field, give an empty string or an empty list, with no remark.",
  vault:
    "The numbered passages were found in the user's notes by their words, so some are beside the point: ignore those. Build on the others. Keep to their terms and notation, relate this concept to theirs, and do not explain again what has a note of its own. Cite each statement that a passage bears out, and write the rest from what you know, with no mark. Where a passage is wrong, do not follow it.",
  revisingFromSources:
    "The numbered passages are the author's sources. Take new facts from them alone, and put a quotation's mark after each sentence that you add or correct from them.",
  revisingInVault:
    "The numbered passages were found in the author's other notes by their words. Use one only where the request calls for it, and then put a quotation's mark after each sentence that it bears out. Most requests need no quotation.",
} as const;

export const basisOfBody = (isFromSources: boolean): string =>
  isFromSources ? BASIS.sources : BASIS.vault;

export const basisOfRevision = (isFromSources: boolean): string =>
  isFromSources ? BASIS.revisingFromSources : BASIS.revisingInVault;
