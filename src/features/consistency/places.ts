import type { Razor } from "../../core/engine/razor";
import { quotationFinder } from "../../core/evidence/quotation";
import { onProblem } from "../../core/ports/problem";
import { shownOf } from "../../core/search/passages";

/** The line, counted from 1, at which a quotation stands in its note now. Null if it is gone. */
export async function lineOfQuotation(
  { catalog }: Razor,
  path: string,
  quote: string,
): Promise<number | null> {
  const text = await catalog.textAt(path).catch(onProblem(""));
  // Not where a comment or a fact check repeats it.
  const shown = shownOf(path, text);
  const [firstLine = ""] = quote.split("\n");
  const start = quotationFinder(shown)(quote)?.start ?? shown.indexOf(firstLine);
  return start === -1 ? null : text.slice(0, start).split("\n").length;
}
