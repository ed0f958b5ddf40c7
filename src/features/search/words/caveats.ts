import type { Language } from "../../../core/ports/language";
import type { VaultAnswer } from "../answer";
import { searchWords } from ".";

/** What the reader must know beside an answer's statements, or in their place. */
export function caveatsOf({ outcome, leftOut }: VaultAnswer, language: Language): string[] {
  const say = searchWords(language).answer;
  if (outcome === "silent" || outcome === "unconfirmed") return [say[outcome]];
  return [
    ...(outcome === "partial" ? [say.partial] : []),
    ...(leftOut > 0 ? [say.leftOut(leftOut)] : []),
  ];
}
