import { rangeOf, type Splice } from "../splices";

/** Stands where a reference was, until `tidied` closes the gap. Both are noncharacters. */
export const GONE = "\uFDD0";
/** As `GONE`, for one that the sentence needs as a word: "see …". */
export const ELIDED = "\uFDD1";

/** Words that only lead to a reference. */
export const LEAD_IN =
  "(?:(?:[Ss]ee(?: also)?|[Cc]f\\.|[Ee]\\.g\\.|[Ss]ources?:|[Rr]efs?[.:]|参见|详见|参考|见|(?:资料)?来源|出处)[ ,:：]{0,2}){0,2}";

const CUT = `[${GONE}${ELIDED}]`;
const RUN = new RegExp(`${GONE}(?:[ ,，、;；–-]{0,2}${GONE})+`, "g");
const WRAPPED = new RegExp(
  `[(（[]${LEAD_IN}<?${CUT}>?(?:[ ,，、;；]{1,2}${CUT}){0,20}[)）\\]]|<sup>${CUT}</sup>`,
  "g",
);
const GAP = new RegExp(`(^[ \\t]{0,40})?( {0,4})${GONE}+( ?)(?=(.?))`, "gm");

/** Closes up around the cuts, and drops the brackets that held nothing else. */
export const tidied = (text: string): string =>
  text
    .replace(RUN, GONE)
    .replace(WRAPPED, GONE)
    .replace(RUN, GONE)
    .replace(new RegExp(`([.。])(?: ?${GONE})[.。]`, "g"), "$1")
    .replace(GAP, (_, indent: string | undefined, before: string, after: string, next: string) =>
      indent === undefined ? after || (/[\p{L}\p{N}]/u.test(next) ? before : "") : indent,
    )
    .replace(new RegExp(`<${ELIDED}>|${ELIDED}`, "g"), "…");

/** A splice for each match that `rewrite` changes. */
export function rewritten(
  text: string,
  pattern: RegExp,
  rewrite: (match: RegExpExecArray) => string,
): Splice[] {
  return [...text.matchAll(pattern)].flatMap((match) => {
    const written = rewrite(match);
    return written === match[0] ? [] : { ...rangeOf(match), text: written };
  });
}
