import { findNodes } from "./markdown";

/** Chinese puts no space after an address, so its punctuation ends one. */
const PART = /[^\s()[\]<>"`|\\、-】！-？]*/.source;
/** So does a Chinese word that runs on from a letter or digit, while `/wiki/熵` is all address. */
const UP_TO_RUN_ON = `${PART}?[a-z\\d](?=\\p{sc=Han})`;
const UP_TO_PUNCTUATION = `${PART}(?:\\(${PART}\\)|[\\p{L}\\p{N}])`;
const ADDRESS = new RegExp(
  `(?:https?://|\\bwww\\.)(?:${UP_TO_RUN_ON}|${UP_TO_PUNCTUATION})`,
  "giu",
);
const WEB_LINK =
  /!?\[([^[\]\n]*)\]\((https?:\/\/[^\s()]*(?:\([^\s()]*\)[^\s()]*)?)(?: "[^"\n]*")?\)/gi;

const keyOf = (address: string): string => address.replace(/^https?:\/\//i, "");

/**
 * Gives the function that takes out of a model's text each web address that is in none of `shown`:
 * it would be an invented citation. A link keeps its words, and code stays as it is.
 */
export function keepingAddressesOf(shown: readonly string[]): (text: string) => string {
  const known = new Set(shown.flatMap((text) => text.match(ADDRESS) ?? []).map(keyOf));
  const isKnown = (address: string): boolean => known.has(keyOf(address));
  const citesOnlyKnown = (text: string): boolean => (text.match(ADDRESS) ?? []).every(isKnown);
  const inProse = (prose: string): string =>
    prose
      .replace(WEB_LINK, (link, words: string, target: string) =>
        citesOnlyKnown(target) ? link : words,
      )
      .replace(ADDRESS, (address) => (isKnown(address) ? address : "…"));

  return (text) => {
    if (citesOnlyKnown(text)) return text;
    let [kept, copied] = ["", 0];
    for (const { from, to } of findNodes(text, ["FencedCode", "InlineCode"])) {
      kept += inProse(text.slice(copied, from)) + text.slice(from, to);
      copied = to;
    }
    return kept + inProse(text.slice(copied));
  };
}
