import { withoutBlanks } from "../notes/folder-setting";
import type { Reach } from "../ports/linked-files";
import { onProblem } from "../ports/problem";
import { isInside, joinPath, type Vault } from "../ports/vault";
import { LIST_SEPARATOR, tidyFolderRule, WHOLE_VAULT } from "./rules";

export type Covers = (path: string) => boolean;

/** What a folder rule means in the vault as it is now. */
export interface FolderRule {
  /** One, unless the rule lists several. A note may stand in place of a folder. */
  readonly folders: readonly string[];
  /** Those of them that are not there. */
  readonly missing: readonly string[];
  /** The rest, as the disk spells them. */
  readonly places: readonly string[];
  readonly covers: Covers;
  /** Whether a path is another name, by a link on the disk, for a file that it covers. */
  readonly reaches: Reach;
}

const listedIn = (rule: string): string[] =>
  withoutBlanks(rule.split(LIST_SEPARATOR).map(tidyFolderRule));

const coverOf =
  (folders: readonly string[]): Covers =>
  (path) =>
    folders.some((folder) => folder === WHOLE_VAULT || isInside(path, folder));

/** All that a rule may mean, for use before the vault has been looked at. */
export function unresolvedRule(rule: string): FolderRule {
  const folders = [...new Set([rule, ...listedIn(rule)])];
  const reaches: Reach = () => Promise.resolve(false);
  return { folders, missing: [], places: [], reaches, covers: coverOf(folders) };
}

/** A folder or note as the disk spells it, or null. */
export async function findPlace(vault: Vault, typed: string): Promise<string | null> {
  const parts = typed === WHOLE_VAULT ? [] : typed.split("/");
  let found = "";
  for (const part of parts) {
    const spelt = await vault.spelling(joinPath(found, part)).catch(onProblem(null));
    if (spelt === null) return null;
    found = spelt;
  }
  return found;
}

/** No note of the vault lies there, so such a rule needs no folder. */
const isHidden = (folder: string): boolean => /(?:^|\/)\.[^.]/.test(folder);

export async function resolveRule(vault: Vault, rule: string): Promise<FolderRule> {
  const isList = LIST_SEPARATOR.test(rule) && (await findPlace(vault, rule)) === null;
  const folders = isList ? listedIn(rule) : [rule];
  const missing: string[] = [];
  const places: string[] = [];
  for (const folder of folders.filter((one) => !isHidden(one))) {
    const place = await findPlace(vault, folder);
    if (place === null) missing.push(folder);
    else if (place !== "") places.push(place);
  }
  // Finding the links takes a walk through the folders, which waits until it is needed.
  let linked: Promise<(Reach | undefined)[]> | undefined;
  const reaches: Reach = async (path) => {
    linked ??= Promise.all(places.map(async (place) => vault.reachOf?.(place)));
    for (const reach of await linked) if (await reach?.(path)) return true;
    return false;
  };
  return { folders, missing, places, reaches, covers: coverOf(folders) };
}
