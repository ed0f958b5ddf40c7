import { decodePercents } from "../links";
import { rangeOf, type Range } from "../splices";

/** An address, DOI, arXiv id, ISBN or PubMed id. Every spelling of one has the same `key`. */
export type Identifier = Range & Readonly<{ key: string }>;

/** Chinese puts no space after an address, so its punctuation ends one. */
const PART = /[^\s()[\]{}<>"`|\\\0、-】！-？]*/.source;
/** So does a Chinese word that runs on from a letter or digit, while `/wiki/熵` is all address. */
const UP_TO_RUN_ON = `${PART}?[a-z\\d](?=\\p{sc=Han})`;
const UP_TO_PUNCTUATION = `${PART}(?:\\(${PART}\\)${PART}){0,3}(?:\\(${PART}\\)|[\\p{L}\\p{N}])`;
const REST = `(?:${UP_TO_RUN_ON}|${UP_TO_PUNCTUATION})`;

/** Without those that also end a file's name, as `py`, `md` and `sh` do. */
const DOMAINS =
  "com|org|net|edu|gov|int|mil|info|biz|io|co|ai|dev|app|me|tv|be|ly|xyz|wiki|blog|news|site|tech|pub|press|science|eu|us|uk|cn|tw|hk|jp|kr|de|fr|it|es|nl|ch|at|se|no|dk|fi|ru|ca|au|nz|in|br";
/** A host alone is a name, as Amazon.com is. With a path it is an address. */
export const HOST = `(?:[a-z\\d][a-z\\d-]{0,62}\\.){1,5}(?:${DOMAINS})`;
const ARXIV_ID = "(?:\\d{4}\\.\\d{4,5}|[a-z-]{2,10}(?:\\.[a-z]{2})?/\\d{7})";
const COLON = "[ :：]{0,3}";

const IDENTIFIER = new RegExp(
  [
    `(?:(?:https?|ftp)://|\\bwww\\.|\\b${HOST}/)${REST}`,
    `\\b(?:doi${COLON})?10\\.\\d{4,9}/${REST}`,
    `\\barxiv(?: preprint)?(?: arxiv)?${COLON}${ARXIV_ID}(?:v\\d+)?(?: \\[[a-z-]{2,10}(?:\\.[a-z]{2})?\\])?`,
    `\\b(?:hep-\\w{2,3}|nucl-\\w\\w|astro-ph|cond-mat|quant-ph|gr-qc|math|cs|physics)/\\d{7}\\b`,
    `\\bISBN(?:-1[03])?${COLON}(?:97[89][ -]?)?(?:\\d[ -]?){9}[\\dx]`,
    `\\bISSN${COLON}\\d{4}-\\d{3}[\\dx]`,
    `\\b(?:PMID|PubMed ID)${COLON}\\d{1,9}`,
    `\\b(?:PMCID${COLON})?PMC\\d{5,9}`,
  ].join("|"),
  "giu",
);

/** Two names with a slash between them, as in ASP.NET/Java and Socket.IO/WebSocket; or a price. */
const LOOK_ALIKE =
  /^(?![Ww]{3}\.)(?:[A-Z][\w-]*\.(?!com|org|edu|gov|COM|ORG)\w+\/|10\.\d+\/(?:\p{L}+|[\d.]{1,4})$)/u;

/** What names a work, wherever it stands in a plain spelling. */
const WORKS: readonly (readonly [string, RegExp])[] = [
  [
    "arxiv",
    new RegExp(
      `^(?:arxiv|(?:doi.{0,5})?10\\.48550/)\\D{0,30}?(${ARXIV_ID})(?:v\\d+)?(?:\\.pdf| .*)?$`,
    ),
  ],
  ["doi", /^(?:(?:dx\.)?doi\.org\/|doi[ :]*)?(10\.\d+\/.*)/],
  ["pmid", /^(?:pmid[ :]*|pubmed id[ :]*|pubmed\.ncbi\.nlm\.nih\.gov\/)(\d+)$/],
  ["pmc", /^(?:pmcid[ :]*)?pmc(\d+)$/],
];

function keyOf(written: string): string {
  const plain = decodePercents(written).replace(/^(?:\w+:\/\/)?(?:www\.)?/i, "");
  const lower = plain.toLowerCase().replaceAll("：", ":");
  // The ten-digit and the thirteen-digit ISBN of a book share nine.
  if (/^is[bs]n[^./]*$/.test(lower)) return `isbn ${lower.replace(/[^\dx]/g, "").slice(-10, -1)}`;
  for (const [kind, pattern] of WORKS) {
    const id = pattern.exec(lower)?.[1];
    if (id) return `${kind} ${id}`;
  }
  return plain.replace(/^[^/]*/, (host) => host.toLowerCase());
}

/** As a folder's name is, in `courses/fast.ai/notes`. */
const isInPath = (text: string, at: number): boolean =>
  /^\w\/(?!10\.|www\.|\w+:)/i.test(text.slice(Math.max(0, at - 2), at + 6));

export const identifiersIn = (text: string): Identifier[] =>
  [...text.matchAll(IDENTIFIER)]
    .filter(({ 0: written, index }) => !LOOK_ALIKE.test(written) && !isInPath(text, index))
    .map((match) => ({ ...rangeOf(match), key: keyOf(match[0]) }));

const PRIVATE_HOST =
  "[a-z][\\w-]*|[\\w.-]+\\.(?:localhost|local|internal|home\\.arpa)|(?:(?:0|10|127)\\.\\d+|192\\.168|169\\.254|172\\.(?:1[6-9]|2\\d|3[01]))\\.\\d+\\.\\d+";
/** An address on the reader's own machine or network, where no source is published. */
export const PRIVATE_ADDRESS = new RegExp(
  `^(?:\\w+://|(?=[\\w-]+\\.))(?:${PRIVATE_HOST})(?::\\d{1,5})?(?:[/?#]|$)`,
  "i",
);

/** Ids that stand without their label, or inside a publisher's address. */
const BARE_IDS: readonly (readonly [string, RegExp])[] = [
  ["doi:", new RegExp(`\\b10\\.\\d{4,9}/${REST}`, "giu")],
  ["arXiv:", /\b\d{4}\.\d{4,5}/g],
  ["ISBN ", /\b97[89](?:-?\d){10}\b|\b\d{9}[\dX]\b/g],
  ["PMID ", /\b\d{7,8}\b/g],
  ["", /PMC\d+/g],
];

/** The keys of all that a reader of `text` could cite. An address also shows its page. */
export const identifierKeysOf = (text: string): string[] => [
  ...identifiersIn(text).flatMap(({ key }) => [key, key.replace(/\/?#.*/, "")]),
  ...BARE_IDS.flatMap(([label, pattern]) =>
    (text.match(pattern) ?? []).map((id) => keyOf(label + id)),
  ),
];
