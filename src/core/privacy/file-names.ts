import { decodeDestination, scanLinks } from "../notes/links";
import { rangeOf, shifted, type Range } from "../notes/splices";

/** A stretch of text that names a file. */
export type FileName = Range & Readonly<{ target: string }>;

const DEFINITION = /^[ \t>]*\[([^[\]\r\n^][^[\]\r\n]*)\]:[ \t]*(\S.*)/gm;
const REFERENCE = /!?\[([^[\]\r\n]+)\](?:\[([^[\]\r\n]*)\])?/g;

/** An address is read again for each reference to it. */
const [LONGEST_ADDRESS, MOST_ADDRESSES] = [600, 12];

/** Each has the address in its first group. */
const OTHER_FORMS = [
  // With spaces or a scheme, which no link to the vault may have.
  /!?\[[^[\]\r\n]*\]\(([^()\r\n]+)\)/g,
  /<a\s[^<>]*?href\s*=\s*["']([^"'<>]+)["'][^<>]*>[^<\r\n]*(?:<\/a>)?/gi,
  /<[a-z][^<>]*?\s(?:src|data|poster|href)\s*=\s*("[^"<>]+"|'[^'<>]+'|[^\s"'<>]+)[^<>]*>/gi,
  /((?:obsidian|file|app):\/\/[^\s<>()]+)/gi,
  // A path in a query or a script.
  /"([^"/\r\n]+\/[^"\r\n]*)"/g,
];

/** What an address may name in the vault. One that begins outside it may enter at any folder. */
function targetsOf(address: string): string[] {
  const bare = address
    .trim()
    .replace(/\s["'(][^"'(]*["')]$/, "")
    .replace(/^[<"']|[>"']$/g, "");
  if (/^https?:/i.test(bare)) return [];
  if (!/^(?:obsidian|file|app):/i.test(bare)) return [decodeDestination(bare)];
  const path = /[?&](?:file|filepath|path)=([^&]*)/.exec(bare)?.[1] ?? bare;
  const parts = decodeDestination(path.replace(/%2F/gi, "/")).split("/").slice(-16);
  return parts.map((_, depth) => parts.slice(depth).join("/"));
}

const labelKey = (label: string): string => label.trim().toLowerCase();

export type Definitions = ReadonlyMap<string, readonly string[]>;

/** The addresses of `[label]: address` lines, by label. Several notes may use one label. */
export function definitionsIn(texts: readonly string[]): Definitions {
  const definitions = new Map<string, string[]>();
  for (const text of texts) {
    for (const [, label = "", address = ""] of text.matchAll(DEFINITION)) {
      const known = definitions.get(labelKey(label)) ?? [];
      const added = new Set([...known, address.slice(0, LONGEST_ADDRESS)]);
      definitions.set(labelKey(label), [...added].slice(0, MOST_ADDRESSES));
    }
  }
  return definitions;
}

/** Each line is read as prose too, since a link in code or HTML names its note just as well. */
export function linksIn(text: string): FileName[] {
  const byLine = [...text.matchAll(/[^\s>].*/g)].flatMap(({ 0: line, index }) =>
    line.includes("[")
      ? shifted(scanLinks(`x ${line.replace(/[`$\\]|<(?=!)/g, ".")}`), index - 2)
      : [],
  );
  return [...scanLinks(text), ...byLine];
}

/** Everything in a text that names a file as more than a word, with any words that it is shown as. */
export function fileNamesIn(text: string, definitions: Definitions): FileName[] {
  const each = (
    pattern: RegExp,
    addressOf: (match: RegExpExecArray) => string | readonly string[] | undefined,
  ): FileName[] =>
    [...text.matchAll(pattern)].flatMap((match) => {
      const addresses = [addressOf(match) ?? []].flat();
      return addresses.flatMap(targetsOf).map((target) => ({ ...rangeOf(match), target }));
    });
  return [
    ...linksIn(text),
    ...OTHER_FORMS.flatMap((pattern) => each(pattern, ([, address]) => address)),
    ...each(DEFINITION, ([, , address]) => address),
    ...each(REFERENCE, ([, words = "", label]) => definitions.get(labelKey(label || words))),
  ];
}
