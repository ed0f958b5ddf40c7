import { lazy } from "../../core/ports/lazy";

const CODE = "```[^]*?```|`[^`\\n]+`";
const FORMULA = "\\$\\$[^]*?\\$\\$|\\$[^$\\n]+\\$";
const MINUS = "[-‐-–]";
/** With its sign, and all that stands between its digits. */
const NUMBER = `(?:${MINUS}\\p{Sc}?)?\\.?\\d+(?:(?:\\p{P}| (?:[-–*·] )?)\\d+)*`;
const GROUPING = "\\)(?= ?[*/×÷^] ?[\\d(])|[*/×÷^] ?\\((?=\\d)";
/** As in C# and Cl-. */
const SUFFIXED = `\\b[A-Z][a-z]?\\d?(?:#|${MINUS}(?![\\p{L}\\d]))`;
const STANDS_FOR_WORD = "!=|[%‰&/′″\\p{S}]";

const ELEMENTS =
  "A[cglmrstu]|B[aehikr]?|C[adeflmnorsu]?|D[bsy]|E[rsu]|F[elmr]?|G[ade]|H[efgos]?|I[nr]?|Kr?|L[airuv]|M[cdgnot]|N[abdehiop]?|O[gs]?|P[abdmortu]?|R[abefghnu]|S[bcegimnr]?|T[abcehilms]|[UVW]|Xe|Yb?|Z[nr]";

const patterns = lazy(() => ({
  /** Punctuation that is part of what is said. */
  significant: new RegExp(
    [`(${CODE})`, FORMULA, NUMBER, GROUPING, SUFFIXED, STANDS_FOR_WORD].join("|"),
    "gu",
  ),
  compound: new RegExp(`^(?:(?:${ELEMENTS})\\p{N}*){1,20}$`, "u"),
}));

const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const QUANTITY = /^\d*[pnµμumckgt]?(?:[abcfgjklmnsvw]|hz|pa|ev|wh|bps|sv|gy)\p{N}?$/iu;

/** What a text says, whatever its case, spacing and punctuation. */
function substanceOf(text: string): string {
  const plain = (part: string): string => (part.toLowerCase().match(WORD) ?? []).join("");
  let [substance, from] = ["", 0];
  for (const { 0: kept, 1: code, index } of text.matchAll(patterns().significant)) {
    const spelling = code ?? kept.replace(/(\d \d)|\s/g, "$1");
    substance += `${plain(text.slice(from, index))} ${spelling} `;
    from = index + kept.length;
  }
  return substance + plain(text.slice(from));
}

/** The chemical formulas and units of a text, each by the number of letters and digits up to its end. */
function symbolsIn(text: string): Map<number, string> {
  const symbols = new Map<number, string>();
  let [count, last] = [0, ""];
  for (const [word] of text.replace(/\p{sc=Han}/gu, " x ").matchAll(WORD)) {
    count += word.length;
    const isUnit = (/^\d/.test(word) || /\d$/.test(last)) && QUANTITY.test(word);
    if (isUnit || patterns().compound.test(word)) symbols.set(count, word.replace(/^\d+/, ""));
    last = word;
  }
  return symbols;
}

/** The mark of a quote is a symbol only by accident. */
const tidy = (text: string): string => text.normalize("NFC").replace(/^(?: {0,3}> ?)+/gm, "");

/**
 * Whether two texts differ in nothing but case, spacing and punctuation. Case counts where it turns
 * one symbol into another, as with Co and CO, or mW and MW.
 */
export function isCosmetic(before: string, after: string): boolean {
  const [older, newer] = [tidy(before), tidy(after)];
  if (substanceOf(older) !== substanceOf(newer)) return false;
  const symbols = symbolsIn(older);
  return [...symbolsIn(newer)].every(([place, word]) => (symbols.get(place) ?? word) === word);
}
