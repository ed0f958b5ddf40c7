import { lazy } from "../../ports/lazy";
import { rangeOf, type Range } from "../splices";
import { placeOf, type Place } from "./clauses";
import { NAME, SMALL_WORDS, SOURCE_NOUN } from "./names";

const titleForm = lazy(
  () =>
    new RegExp(
      [
        "[《〈『][^《》〈〉『』]{1,100}[》〉』]",
        '\\*\\*[^*]{1,300}\\*\\*|\\*[^\\s*][^*]{1,200}\\*|\\b_[^\\s_][^_]{1,200}_\\b|["“„«][^"“”«»]{2,200}["”“»]',
        // With nothing to set it off, it is known by its author.
        `\\p{Lu}\\p{Ll}{1,20}['’]s(?: ${NAME}){3,9}(?=[.,]| for |$)|${NAME} ${NAME},? by \\p{Lu}[\\p{Ll}.]{1,20} \\p{Lu}\\p{Ll}+`,
        `\\p{Lu}\\p{Ll}{1,20} (?:and|&) \\p{Lu}\\p{Ll}{1,20}, ${NAME} ${NAME}(?=[.,]|$)`,
        `\\p{Lu}\\p{Ll}{2,20}, \\p{Lu}\\p{Ll}+ (?:on|to|of) ${NAME}(?: ${NAME})?(?=\\.?$)|\\b(?:in|of|to) \\p{Lu}\\p{Ll}+['’]s(?: ${NAME}){1,2}(?=\\.?$)`,
        "\\b(?:[Aa]s|[Ii]n|from) The \\p{Lu}\\p{Ll}+",
      ].join("|"),
      "gu",
    ),
);
const SMALL = new RegExp(`^(?:${SMALL_WORDS})$`);
/** A title is the subject where the sentence tells how the work came to be. */
const MAKING =
  /\b(?:wr[io]te|written|publish(?:ed|es)|publication|appeared|composed|painted|directed|released|completed|novel|play|poem|film|opera|painting|song|album|series|game)\b|[*_"”] in \d{4}|出版|发表(?!于)|问世|[^描]写|著有|所著|编纂|创作|成书|颁布|签[订署]|通过了|小说|电影|名著|著作|\d ?年.*提出|(?:[约法案令]|宣言|宪章|协[议定]书?)》|[剧歌诗]|schrieb|erschien|veröffentlichte|verfasste|Roman\b|Hauptwerk|書[いか]|著し|刊行|発表|執筆|小説|代表作|[短長]編|作品|舞台|である。/u;
/** Or where it says what the work is: "is a 1976 book". */
const DEFINES = / (?:is|was) an? (?:\p{Ll}+ )?\d{4} /u;
/** Capitals in quotation marks may be only a name. */
const NAMING =
  /(?:\b(?:call(?:s|ed)?|named?|known|dubbed|term(?:ed)?|words?|phrase|slogan|motto|label(?:l?ed)?|click|select|choose|press|like|as|stands for)\b[^,.;]{0,30}|\b(?:[Tt]he|an?) |[为叫作称击择] ?)$/u;
const AFTER_AUTHOR =
  /(?:\p{Lu}\p{L}*\.? \p{Lu}\p{Ll}+|^(?!\p{L}+ly|However|Therefore|Then|Thus)\p{Lu}\p{Ll}+), $/u;
const WITHIN = /(?:^|\s)(?:in|en|em|dans|nel|в) $/i;
/** A possessive is seldom an author's. */
const NO_WORK = /\b(?:Law|Theor(?:y|em)|Principle|Hierarchy|Index|Board|President)\b/;

/** Words that begin with capitals, but for the small ones. Two in quotation marks are mostly a term. */
function isInTitleCase(title: string): boolean {
  const words = (title.match(/\p{LC}[\p{LC}'’-]*/gu) ?? []).filter((word) => !SMALL.test(word));
  return (
    words.length > (/^[*_]/.test(title) ? 1 : 2) &&
    words.every((word) => /^\p{Lu}/u.test(word)) &&
    /\p{Ll}/u.test(title)
  );
}

function isPlain(title: string, { before, after }: Place, sentence: string): boolean {
  // Chinese quotes with the marks that Japanese puts round a title.
  if (title.startsWith("**") || (title.startsWith("『") && !/\p{sc=Hira}/u.test(sentence)))
    return true;
  const isSetOff = /^[*_"“„«]/.test(title);
  const isAside = /[(（—][^)）]*$/.test(before) && /^[)）]|^$/.test(after);
  const isCited = SOURCE_NOUN.test(before.slice(-14).replace(/^\S* /, ""));
  if (isSetOff && !isInTitleCase(title)) {
    if (!/^. ?\p{Lu}/u.test(title)) return true;
    // Speech, emphasis or a species, unless it stands where a title would.
    const isPlaced = AFTER_AUTHOR.test(before) || (WITHIN.test(before) && / .* /.test(title));
    return !isCited && !(isPlaced && !/[.?!].$/.test(title));
  }
  if (before === "" && DEFINES.test(after)) return true;
  if (isAside || isCited || AFTER_AUTHOR.test(before)) return false;
  if (!isSetOff && /['’]s /.test(title) && NO_WORK.test(title)) return true;
  if (isSetOff && (NAMING.test(before) || title === sentence)) return true;
  return MAKING.test(sentence) && !SOURCE_NOUN.test(sentence);
}

/** The titles of a sentence that it does not tell the history of. */
export const titlesIn = (sentence: string): Range[] =>
  [...sentence.matchAll(titleForm())]
    .filter((match) => !isPlain(match[0], placeOf(sentence, rangeOf(match)), sentence))
    .map(rangeOf);
