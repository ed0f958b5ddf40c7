import { DEFINITION } from "./blocks";
import { citedIn, withoutCitations } from "./citation-footnotes";
import { silenceIn } from "./headings/used-words";
import { noteSentences, plainText, type Sentence } from "./sentences";
import { withoutVerification } from "./verification-section";
import { weightOf, wordsIn } from "./wording";

/** Less makes a label. */
const LEAST_STATEMENT = 3;

const isStatement = ({ text }: Sentence): boolean =>
  !DEFINITION.test(text) && weightOf(wordsIn(plainText(text))) >= LEAST_STATEMENT;

export type CitedShare = Readonly<{ cited: number; statements: number }>;

/** How many sentences a note has, and how many of them lead to a quotation. */
export function citedShareOf(note: string): CitedShare {
  const [isCited, isSilent] = [citedIn(note), silenceIn(note)];
  const statements = noteSentences(withoutVerification(withoutCitations(note))).filter(
    (one) => isCited(one.text) || (isStatement(one) && !isSilent(one.text)),
  );
  return {
    cited: statements.filter(({ text }) => isCited(text)).length,
    statements: statements.length,
  };
}
