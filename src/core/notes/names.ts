import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { bytesIn, firstBytesOf } from "../ports/bytes";
import { fileNameOf } from "../ports/vault";

export type NameParts = Readonly<{ name: string; english: string; type: string }>;

/** File systems allow 255 bytes. The rest is for `.md` and the suffixes of sync tools. */
const MAX_NAME_BYTES = 180;
const HASH_LENGTH = 8;
const FULL_WIDTH_OFFSET = 0xfee0;

/** Zero-width joiners are not here: Persian and emoji are spelt with them. */
const INVISIBLE = /[\p{Cc}\p{Cs}\p{Bidi_Control}\p{Noncharacter_Code_Point}\u00AD\u200B\uFEFF]/gu;
/** Refused by a file system, read as link syntax, hiding the file or passing for its extension. */
const UNSAFE = /[\\/:*?"<>|#^[\]`]|%{2,}|\${2,}|^\.+|\.$|\.(?=md$)/gi;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[\d¹²³]) ?(?:\.|$)/i;
/** Beside these a space divides no words, and writers add or omit it freely. */
const SELF_SPACING = / ?([\p{P}\p{S}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]) ?/gu;
const PLACEHOLDER = /\{\{\s*(name|english|type)\s*\}\}/gi;

/** One line, with single spaces and nothing invisible. */
export const tidyName = (name: string): string =>
  name
    .replace(/[\t-\r]/g, " ")
    .replace(INVISIBLE, "")
    .replace(/\s+/g, " ")
    .trim()
    .normalize("NFC");

/** Equal for names that differ only in letter case, Unicode form, width or spacing. */
export function nameKey(name: string): string {
  // By way of upper case, so that ß meets ss and ς meets σ.
  const folded = tidyName(name).normalize("NFKC").toLowerCase().toUpperCase().toLowerCase();
  return tidyName(folded.replaceAll("ς", "σ")).replace(SELF_SPACING, "$1");
}

export const withoutMd = (path: string): string => path.replace(/\.md$/i, "");

export const isCanvas = (path: string): boolean => /\.canvas$/i.test(path);

/** The file's name without folders or `.md`. */
export const noteNameOf = (path: string): string => withoutMd(fileNameOf(path));

/**
 * A file name, without extension, that every platform accepts and a wikilink can reach. Unsafe
 * characters become their full-width twins, so a name that is not shortened keeps its `nameKey`.
 */
export function toFileName(name: string): string {
  const safe = (tidyName(name) || "Untitled").replace(UNSAFE, toFullWidth);
  return shorten(WINDOWS_DEVICE.test(safe) ? safe.replace(/^./, toFullWidth) : safe);
}

/** An English name that is empty or repeats the name is left out, with its brackets or separator. */
export function applyNamingTemplate(template: string, parts: NameParts): string {
  const addsEnglish = ![nameKey(parts.name), ""].includes(nameKey(parts.english));
  const normal = template.replace(PLACEHOLDER, (_, key: string) => `{{${key.toLowerCase()}}}`);
  return (addsEnglish ? normal : withoutEnglish(normal))
    .replace(PLACEHOLDER, (_, key: keyof NameParts) => parts[key].trim())
    .trim();
}

/** A template needs `{{name}}`, and may hold no unknown placeholder. */
export const checkNamingTemplate = (template: string): boolean =>
  /\{\{\s*name\s*\}\}/i.test(template) && !/\{\{|\}\}/.test(template.replace(PLACEHOLDER, ""));

const withoutEnglish = (template: string): string =>
  template
    .replace(/^\{\{english\}\} ?[(（[【](\{\{name\}\})[)）\]】]/, "$1")
    .replace(/ ?[(（[【] ?\{\{english\}\} ?[)）\]】]/g, "")
    .replace(/[ ,，·_–—-]{1,3}\{\{english\}\}|\{\{english\}\}[ ,，·_–—-]{0,3}/g, "");

/** Printable ASCII as its look-alikes, which no syntax reads. */
export const toFullWidth = (ascii: string): string =>
  ascii.replace(/./g, (letter) => String.fromCharCode(letter.charCodeAt(0) + FULL_WIDTH_OFFSET));

export const hashOfName = (name: string): string =>
  bytesToHex(sha256(utf8ToBytes(nameKey(name)))).slice(0, HASH_LENGTH);

/** A hash of the whole name keeps long names with a common beginning apart. */
function shorten(name: string): string {
  if (bytesIn(name) <= MAX_NAME_BYTES) return name;
  return `${firstBytesOf(name, MAX_NAME_BYTES - HASH_LENGTH - 1).trimEnd()} ${hashOfName(name)}`;
}

/** Obsidian matches headings whatever their case and punctuation. */
export const headingKey = (heading: string): string =>
  nameKey(heading.replace(/[^\p{L}\p{M}\p{N}]+/gu, " "));
