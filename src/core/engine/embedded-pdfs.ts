import { withoutComments } from "../notes/hidden-text";
import { scanLinks } from "../notes/links";
import { withoutRanges } from "../notes/splices";
import { onProblem } from "../ports/problem";
import { isNote, isPdf } from "../ports/vault";
import { passagesOf } from "../search/passages";
import type { Razor } from "./razor";

/**
 * The PDFs that a source note, or its selected part, embeds. One that is withheld or unreadable is left
 * out, unless the note has nothing else: then it is what the user meant, and the task says what is wrong.
 */
export async function pdfsEmbeddedIn(
  { catalog, privacy }: Razor,
  path: string,
  excerpt?: string,
): Promise<string[]> {
  const given = excerpt ?? (isNote(path) ? await catalog.textAt(path).catch(onProblem("")) : "");
  if (!/\.pdf/i.test(given)) return [];
  const [text, index] = [withoutComments(given), await catalog.index()];
  const embeds = scanLinks(text).filter(({ isEmbed, target }) => isEmbed && isPdf(target));
  const all = [
    ...new Set(embeds.flatMap(({ target }) => index.pdfLinks.resolve(target, path) ?? [])),
  ];
  // A PDF for local models must not make the new note so by surprise.
  const staysLocal = !(await privacy.allows(path, false, true));
  const usable: string[] = [];
  for (const pdf of all)
    if ((await privacy.allows(pdf, staysLocal)) && (await catalog.textAt(pdf).catch(onProblem(""))))
      usable.push(pdf);
  const hasOwnText = passagesOf(path, withoutRanges(text, embeds)).length > 0;
  return usable.length > 0 || hasOwnText ? usable : all;
}
