import { decodePercents } from "../notes/links";
import { foldPath } from "../ports/vault";
import { quickHash } from "./hashes";

/** The file that a wikilink, a Markdown link or an HTML one names. Patterns will do, since a link in code shows as much. */
const TARGET = /\[\[([^[\]|#\\\n]+)|\]\(<([^<>#\n]+)|(?:\]\(|href=")([^\s()#?"]+)/g;
const WEB_ADDRESS = /^[a-z]+:\/\//i;
const MAX_KEYS = 1000;

/** Hashes of a path's name, and of its name with its folder's. A link that gives as much has the same. */
export function linkKeysOf(path: string): { name: number; inFolder: number } {
  const parts = foldPath(path.trim()).replace(/\.md$/, "").split("/").filter(Boolean);
  return {
    name: quickHash(parts.slice(-1).join()),
    inFolder: quickHash(parts.slice(-2).join("/")),
  };
}

export function linkKeysIn(text: string): number[] {
  const keys = new Set<number>();
  for (const [, wikilink, bracketed, bare = ""] of text.matchAll(TARGET)) {
    if (keys.size >= MAX_KEYS) break;
    if (WEB_ADDRESS.test(bare)) continue;
    const { name, inFolder } = linkKeysOf(wikilink ?? bracketed ?? decodePercents(bare));
    keys.add(name).add(inFolder);
  }
  return [...keys];
}
