import { ProblemError } from "../ports/problem";
import { isInside } from "../ports/vault";
import type { SearchScope } from "../search/search-indexer";
import { isScanned, templatePlaces } from "./note-roles";
import type { Razor } from "./razor";

/** Which notes a search may find just now. Throws while a rule cannot be read, or has lost its folder. */
export async function searchScope(razor: Razor): Promise<SearchScope> {
  const { privacy, settings, embeddings, host } = razor;
  const fault = await privacy.look();
  if (fault) throw new ProblemError(fault);
  const own = razor.hooks("ownFolder").map((folder) => folder());
  const leftOut = [...own, ...(await templatePlaces(host.config))];
  const { exclusions, archiveFolder, templateFolders } = settings.current;
  const { folders, ...marks } = exclusions;
  return {
    includes: (path, text) =>
      !leftOut.some((place) => isInside(path, place)) && isScanned(razor, path, text),
    places: JSON.stringify([folders, archiveFolder, templateFolders, leftOut, privacy.filters]),
    marks: JSON.stringify(marks),
    needsVectorKeys: await embeddings.areOn(),
  };
}
