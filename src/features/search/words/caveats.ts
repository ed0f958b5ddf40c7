import { noteNameOf } from "../../../core/notes/names";
import type { Language } from "../../../core/ports/language";
import { listOf } from "../../../core/words/format";
import type { VaultAnswer } from "../answer";
import { searchWords } from ".";

/** What the reader must know beside an answer's statements, or in their place. */
export function caveatsOf({ outcome, leftOut, drafts }: VaultAnswer, language: Language): string[] {
  const say = searchWords(language).answer;
  if (outcome === "unconfirmed") return [say.unconfirmed];
  if (outcome === "silent")
    return [say.silent, ...(drafts.length > 0 ? [say.drafts(listOf(drafts.map(noteNameOf)))] : [])];
  return [
    ...(outcome === "partial" ? [say.partial] : []),
    ...(leftOut > 0 ? [say.leftOut(leftOut)] : []),
  ];
}
