import { isInside } from "../ports/vault";
import { isScanned } from "./note-roles";
import type { Razor } from "./razor";

/** Which notes a search may find just now. */
export async function searchScope(razor: Razor): Promise<(path: string, text: string) => boolean> {
  await razor.privacy.look();
  const own = razor.hooks("ownFolder").map((folder) => folder());
  return (path, text) =>
    !own.some((folder) => isInside(path, folder)) && isScanned(razor, path, text);
}
