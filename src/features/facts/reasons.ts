import { vetReferences } from "../../core/notes/references/invented";
import { plainText, sentencesOf } from "../../core/notes/sentences";

const LONGEST_REASON = 400;
/** The numbers of a request's lines mean nothing to the user. */
const LINE_NUMBERS = /\s*[(（[][CP]\d+(?:[,，、–-] ?[CP]?\d+)*[)）\]]/g;

/** A model's reason as it may be written: one sentence, and none if it names a reference that it was not shown. */
export function reasonIn(written: string, shown: readonly string[]): string {
  const [first] = sentencesOf(plainText(written.replace(LINE_NUMBERS, "")));
  if (!first || first.text.length > LONGEST_REASON || /withheld note \d/i.test(first.text))
    return "";
  const { value, doubts } = vetReferences(first.text, shown);
  return doubts.length === 0 && value === first.text ? value : "";
}
