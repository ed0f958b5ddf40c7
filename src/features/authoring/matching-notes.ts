import type { Razor } from "../../core/engine/razor";

/** Notes that half-typed text may already name, best first. Exact names are found even before a scan. */
export async function notesMatching(
  { catalog, similarity }: Razor,
  text: string,
  limit: number,
): Promise<Readonly<{ path: string; score: number }>[]> {
  const notes = await catalog.index();
  const exact = notes.named(text).map(({ path }) => ({ path, score: 1 }));
  const near = (await similarity.matchPhrase(text, limit)).filter(
    ({ path }) => notes.at(path) && !exact.some((match) => match.path === path),
  );
  return [...exact, ...near].slice(0, limit);
}
