import { rangeOf, type Range } from "../splices";
import { endsClause, isNeeded, placeOf, type Place } from "./clauses";
import { announcesData } from "./marks";

const SIGN = new RegExp(
  [
    // Brackets of any kind but those of an aside or a title, and round ones that hold only numbers.
    "(?![(（《〈「『„‚])\\p{Ps}[^\\p{Ps}\\p{Pe}\\n]{1,200}\\p{Pe}",
    "[(（]\\p{Nd}{1,3}(?: ?[,，、;–-] ?\\p{Nd}{1,3}){0,20}[)）]",
    "<(?:ref|cite|sup)\\b|<\\d{1,3}>|\\{\\{cite|\\^\\d{1,3}\\^?|@[a-z]\\w{2,40}|:[a-z:]{3,20}:(?=[\\0`])",
    "\\$\\^\\{?[\\d,[\\]–-]{1,20}\\}?\\$",
    // Raised letters, and symbols that are neither a unit nor a picture.
    "(?:[ʰ-ʸᴬ-ᶿ*†‡§¶※⁂⁎⁑∗＊]|(?!\\p{Emoji}|[°℃℉¼-¾₀-₉✓-✘★☆\\uFFFC])[\\p{So}\\p{No}]){1,9}",
  ].join("|"),
  "gu",
);

export const signKey = (sign: string): string => `sign ${sign.replace(/\s/g, "")}`;

export const signKeysOf = (text: string): string[] =>
  // What a sign stands within may be hidden from a reply, as a link is.
  [text, text.replace(/[\p{Ps}\p{Pe}]/gu, " ")]
    .flatMap((one) => one.match(SIGN) ?? [])
    .map(signKey);

const FOLLOWS_WORD = /(?:\p{LC}{3}|\p{Lo}|[.,;。，；)）”"])\0? ?$/u;
const FORMULA = /[=+<>\0]| - |^.[^\p{L}*†]*.$|^.(?:\w{1,2}, ?)+[\w.…]{1,3}.$/u;

/** A label at the start of a line, a footnote in words, a subscript, a formula, or an editor's words within a quotation. */
function isPlainBracket(sign: string, place: Place): boolean {
  const { before, after } = place;
  if (/\p{L}.*\d{4}/u.test(sign)) return false;
  if (/^[\s*_]*$/.test(before)) return !/\d/.test(sign);
  if (before.endsWith("^")) return / \p{Ll}|\p{Lo}{4}/u.test(sign);
  if (/^.(?:sic|\^.*).$|^\{\w\}$/.test(sign) || /^[[(:]/.test(after) || before.endsWith("]"))
    return true;
  if (/[\w\0]$/.test(before) && /^\[[a-z_"'\d,: -]+\]$/.test(sign)) return true;
  if (/[=∈] ?$/.test(before) || /^\{[\p{Ll}\d, ]+\}$/u.test(sign)) return !/\w$/.test(before);
  if (FORMULA.test(sign))
    return /^[[{⟨⌊⌈]/.test(sign) && !/\w=\w{3}|\p{Lu}\p{L}{2,}\+\d/u.test(sign);
  return (
    !/\d/.test(sign) &&
    ((!endsClause(place) && !/\b(?:in|see) $/.test(before)) || announcesData(place))
  );
}

/** Round brackets also hold points, counts and the numbers of steps. */
function isPlainNumber(sign: string, place: Place): boolean {
  const numbers = (sign.match(/\d+/g) ?? []).map(Number);
  const couldBeSources = numbers.every((one, at) => one > (numbers[at - 1] ?? 0) && one < 100);
  const isAttached = /(?:\p{Ll}{3}[ .]|\p{Lo}。? ?)$/u.test(place.before);
  return (
    !couldBeSources || !isAttached || !endsClause(place) || isNeeded(place) || announcesData(place)
  );
}

function isPlain(sign: string, place: Place, stars: number): boolean {
  const { before } = place;
  if (/^[(（]/.test(sign)) return isPlainNumber(sign, place);
  if (/\p{Pe}$/u.test(sign)) return isPlainBracket(sign, place);
  if (sign.startsWith("@")) return /[\w.]$/.test(before);
  if (/^(?:<sup|\^[23])$/.test(sign)) return !/[.,;。，；]$/.test(before);
  if (/^[<{:§¶]/.test(sign)) return false;
  // Several stars are emphasis.
  if (/^\*+$/.test(sign) && (stars > 1 || /[ \0)]$/.test(before))) return true;
  return !FOLLOWS_WORD.test(before) || !(endsClause(place) || /[.。] ?$/.test(before));
}

/** The brackets and symbols of a line that may be marks of a source. */
export function signsIn(line: string): Range[] {
  const stars = line.match(/\*/g)?.length ?? 0;
  return [...line.matchAll(SIGN)]
    .filter((match) => !isPlain(match[0], placeOf(line, rangeOf(match)), stars))
    .map(rangeOf);
}
