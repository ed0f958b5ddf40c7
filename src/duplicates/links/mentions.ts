import { noteNameOf } from "../../notes/names";
import { sleep, type Clock } from "../../ports/clock";
import { foldPath, type Vault } from "../../ports/vault";

export type FileText = Readonly<{ path: string; text: string }>;

export interface Mentions {
  /** Every file in the vault. */
  readonly paths: readonly string[];
  /** The files that may link to the notes. */
  readonly files: readonly FileText[];
  /** Files that are too large or not UTF-8, whose links nobody can check. */
  readonly unreadable: readonly string[];
}

const HOLDS_LINKS = /\.(?:md|canvas|base)$/i;
const BATCH_SIZE = 128;

/** The part of a name that no link syntax, YAML or JSON spells differently: its longest word. */
const stemOf = (path: string): string =>
  foldPath(noteNameOf(path))
    .split(/[^\p{L}\p{N}]+/u)
    .reduce((longest, word) => (word.length > longest.length ? word : longest), "");

function decodePercents(run: string): string {
  try {
    return decodeURIComponent(run);
  } catch {
    return run;
  }
}

/** Reads the whole vault, excluded folders included, and keeps only what is worth parsing. Nothing leaves the machine. */
export async function findMentions(
  vault: Vault,
  clock: Clock,
  notes: readonly string[],
): Promise<Mentions> {
  const stems = notes.map(stemOf);
  const mentions = (text: string): boolean => {
    const plain = foldPath(text.replace(/(?:%[\da-f]{2})+/gi, decodePercents));
    return stems.some((stem) => plain.includes(stem)) || plain.includes("\\u");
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
      if (text === undefined) unreadable.push(path);
      else if (text !== null && mentions(text)) files.push({ path, text });
    }
    await sleep(clock, 0);
  }
  return { paths, files, unreadable };
}
