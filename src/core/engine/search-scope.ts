import { isSavedAnswer } from "../notes/saved-answer";
import { ProblemError } from "../ports/problem";
import { isInside, isPdf } from "../ports/vault";
import { readExcludedFiles } from "../privacy/excluded-files";
import type { SearchScope } from "../search/search-indexer";
import { isScanned, templatePlaces } from "./note-roles";
import type { Razor } from "./razor";

/** Whether we or Obsidian exclude anything, for the price of one small read. */
export const hasExclusions = async ({ privacy, host }: Razor): Promise<boolean> =>
  privacy.withholdsAny(true) || (await readExcludedFiles(host.config)).length > 0;

/** Which notes a search may find just now. Throws while a rule cannot be read, or has lost its folder. */
export async function searchScope(razor: Razor): Promise<SearchScope> {
  const fault = await razor.privacy.look();
  if (fault) throw new ProblemError(fault);
  return scopeAsSeen(razor);
}

/** Good only for taking notes out: a rule that is in doubt must not hold up the others. */
export async function scopeDespiteFaults(razor: Razor): Promise<SearchScope> {
  await razor.privacy.look();
  return scopeAsSeen(razor);
}

async function scopeAsSeen(razor: Razor): Promise<SearchScope> {
  const { privacy, settings, embeddings, host } = razor;
  const own = razor.hooks("ownFolder").map((folder) => folder());
  const leftOut = [...own, ...(await templatePlaces(host.config))];
  const { exclusions, archiveFolder, templateFolders } = settings.current;
  const { folders, ...marks } = exclusions;
  return {
    includes(path, given) {
      // A tag in a PDF is only text.
      const text = isPdf(path) ? "" : given;
      return (
        !leftOut.some((place) => isInside(path, place)) &&
        !isSavedAnswer(text) &&
        isScanned(razor, path, text)
      );
    },
    places: JSON.stringify([folders, archiveFolder, templateFolders, leftOut, privacy.filters]),
    marks: JSON.stringify(marks),
    needsVectorKeys: await embeddings.areOn(),
  };
}
