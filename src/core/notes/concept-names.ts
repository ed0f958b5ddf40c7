// The one rule for whether two names are one, and so whether a concept has a note.
import { nameKey, noteNameOf, toFileName } from "./names";
import { differByMarks, plainKana, plainSpelling } from "./spelling";

/** What a note is called by. */
export interface NoteNames {
  readonly path: string;
  /** The `title` property, or empty. */
  readonly title: string;
  readonly aliases: readonly string[];
}

/** Only between words: `Cl-`, `-1` and `__init__` keep theirs. */
const JOINER = /([\p{L}\p{M}\p{N}+#)])[\p{Pd}_]+(?=[\p{L}\p{N}(])/gu;
/** Up to this length, letter case is all that tells `Co` from `CO`, or `mAP` from `MAP`. */
const SYMBOL_LENGTH = 3;

/**
 * As `nameKey`, with hyphens and underscores read as spaces, and without optional marks. Names that are
 * one have one key, but `Co` and `CO` share theirs too: look up by this, then confirm with `isSameName`.
 */
export function conceptKey(name: string): string {
  const key = plainKana(plainSpelling(nameKey(name)));
  const spaced = key.replace(JOINER, "$1 ");
  return spaced === key ? key : nameKey(spaced);
}

/** A name in lower case says nothing of its capitals: file names and hasty typing drop them. */
const hasCapitals = (name: string): boolean => name !== name.toLowerCase();

const lettersOf = (name: string): string => name.normalize("NFKC").replace(/[^\p{L}\p{N}]/gu, "");

/** Whether a name is so short that its capitals are part of it. */
export const isSymbol = (name: string): boolean =>
  hasCapitals(name) && lettersOf(name).length <= SYMBOL_LENGTH;

/** Whether these are symbols that only their capitals tell apart. */
export function differByCapitals(a: string, b: string): boolean {
  const [one, other] = [lettersOf(a), lettersOf(b)];
  return isSymbol(a) && isSymbol(b) && one !== other && one.toLowerCase() === other.toLowerCase();
}

/** Whether names that look like one are two. */
export const areSpeltApart = (a: string, b: string): boolean =>
  differByCapitals(a, b) || (differByMarks(a, b) && conceptKey(a) === conceptKey(b));

export const isSameName = (a: string, b: string): boolean =>
  conceptKey(a) === conceptKey(b) && !areSpeltApart(a, b);

/** Its file name, title and aliases, in that order. */
export const allNamesOf = ({ path, title, aliases }: NoteNames): string[] =>
  [noteNameOf(path), title, ...aliases].filter((name) => name !== "");

/** Whether a note has this name. A spelling with capitals settles it: `co.md` with the title `Co` is not `CO`. */
export function goesBy(note: NoteNames, name: string): boolean {
  const key = conceptKey(name);
  const spellings = allNamesOf(note).filter((own) => conceptKey(own) === key);
  const telling = spellings.some(hasCapitals) ? spellings.filter(hasCapitals) : spellings;
  return telling.some((own) => !areSpeltApart(own, name));
}

/** The name that a person would use: its title, or the alias that spells its file name, or that name. */
export function displayNameOf({ path, title, aliases }: NoteNames): string {
  if (title !== "") return title;
  const fileName = noteNameOf(path);
  const isSlug = !hasCapitals(fileName);
  return (
    aliases.find((alias) => toFileName(alias) === fileName.normalize("NFC")) ??
    aliases.find((alias) => isSlug && isSameName(alias, fileName)) ??
    fileName
  );
}

/** "Mercury (planet)" and "Mercury (element)" are two concepts, whatever aliases they share. */
function areToldApart(a: string, b: string): boolean {
  const [[stem, sense], [otherStem, otherSense]] = [
    conceptKey(a).split("("),
    conceptKey(b).split("("),
  ];
  return stem === otherStem && Boolean(sense && otherSense) && sense !== otherSense;
}

export type Names = Readonly<{ name: string; aliases?: readonly string[] }>;

/** Initials that both have as an alias prove nothing: "ML" is machine learning and maximum likelihood. */
const tellingNamesOf = ({ name, aliases = [] }: Names): string[] => [
  name,
  ...aliases.filter((alias) => !/^\p{Lu}{2,5}s?$/u.test(alias)),
];

const isNamedBy = (a: Names, { name, aliases = [] }: Names): boolean =>
  tellingNamesOf(a).some((own) => [name, ...aliases].some((other) => isSameName(own, other)));

export const areOneConcept = (a: Names, b: Names): boolean =>
  !areToldApart(a.name, b.name) && (isNamedBy(a, b) || isNamedBy(b, a));
