import { decodePercents } from "../links";
import { isCanvas, noteNameOf } from "../names";
import { sleep, type Clock } from "../../ports/clock";
import { foldPath, type Vault } from "../../ports/vault";
import { isTypeNote } from "../types/mark";
import { isSoundCanvas } from "./canvas-cards";

export type FileText = Readonly<{ path: string; text: string }>;

export interface Mentions {
  /** Every file in the vault. */
  readonly paths: readonly string[];
  /** The other names of files, each with the file that it leads to. */
  readonly symlinks: ReadonlyMap<string, string>;
  /** The files that may link to the notes. */
  readonly files: readonly FileText[];
  /** Files that are too large, not UTF-8 or a broken canvas, whose links nobody can check. */
  readonly unreadable: readonly string[];
}

const HOLDS_LINKS = /\.(?:md|canvas|base)$/i;
const BATCH_SIZE = 128;

/** The part of a name that no link syntax, YAML or JSON spells differently: its longest word. */
const stemOf = (path: string): string =>
  foldPath(noteNameOf(path))
    .split(/[^\p{L}\p{N}]+/u)
    .reduce((longest, word) => (word.length > longest.length ? word : longest), "");

const PERCENT_ESCAPES = /(?:%[\da-f]{2})+/gi;
const STRING_ESCAPE = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U000[\da-fA-F]{5})/g;

/** Text in which a name can be sought, however a link, YAML or JSON has escaped it. */
export const searchable = (text: string): string =>
  foldPath(
    text
      .replace(STRING_ESCAPE, (escape) => String.fromCodePoint(parseInt(escape.slice(2), 16)))
      .replace(PERCENT_ESCAPES, decodePercents),
  );

/** Reads the whole vault, excluded folders included, and keeps only what is worth parsing. Nothing leaves the machine. */
export async function findMentions(
  { vault, clock }: Readonly<{ vault: Vault; clock: Clock }>,
  notes: readonly string[],
): Promise<Mentions> {
  const symlinks = await vault.symlinks();
  const otherNames = [...symlinks].flatMap(([link, path]) => (notes.includes(path) ? link : []));
  const stems = [...notes, ...otherNames].map(stemOf);
  const mentions = (text: string): boolean => {
    const plain = searchable(text);
    return stems.some((stem) => plain.includes(stem));
  };
  const paths = await vault.list();
  const candidates = paths.filter((path) => HOLDS_LINKS.test(path)).sort();
  const files: FileText[] = [];
  const unreadable: string[] = [];
  for (let start = 0; start < candidates.length; start += BATCH_SIZE) {
    const batch = candidates.slice(start, start + BATCH_SIZE);
    const texts = await Promise.all(batch.map((path) => vault.read(path).catch(() => undefined)));
    for (const [index, path] of batch.entries()) {
      const text = texts[index];
      // A type note's links name types, and only the user changes it.
      if (text === null || (text !== undefined && (!mentions(text) || isTypeNote(text)))) continue;
      if (text === undefined || (isCanvas(path) && !isSoundCanvas(text))) unreadable.push(path);
      else files.push({ path, text });
    }
    await sleep(clock, 0);
  }
  return { paths, symlinks, files, unreadable };
}
