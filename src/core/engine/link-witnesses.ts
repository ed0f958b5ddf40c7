// Code can only guess in which sense a word is meant. A link in a model's text may be written with
// nobody looking, so it needs a witness: the writer, or the user's own notes.

/** Of the notes that a writer was shown, whether it spoke of each in that note's sense. */
export type Meant = ReadonlyMap<string, boolean>;

/** A note that the text seems to mention. */
export interface Guess {
  readonly path: string;
  /** The words have other senses too. */
  readonly isAmbiguous: boolean;
  readonly sharesSubject: () => boolean;
}

interface Mentioning {
  /** The note that holds the text. */
  readonly own: string;
  readonly mentions: readonly Guess[];
  /** The notes that it links to already, such as its parents and sources. */
  readonly linked: readonly string[];
  readonly meant: Meant;
}

/**
 * The mentioned notes that the writer meant. Where it did not say, those that the vault ties to the text's own note
 * or to one that it links to. Shared words, or a tie to another mentioned note, do only for a name with one sense:
 * "crossover" and "mutation" go together in genetics, and in genetic algorithms too.
 */
export async function witnessed(
  { own, mentions, linked, meant }: Mentioning,
  tiesOf: (path: string) => Promise<readonly string[]>,
): Promise<Set<string>> {
  const possible = mentions.filter(({ path }) => meant.get(path) !== false);
  const anchors = new Set([own, ...linked]);
  const company = new Set([...anchors, ...possible.map(({ path }) => path)]);
  const ties = new Map<string, ReadonlySet<string>>();
  if (possible.some(({ path }) => !meant.has(path)))
    for (const path of company) ties.set(path, new Set(path === own ? linked : await tiesOf(path)));
  const leadsTo = (from: string, to: string): boolean => ties.get(from)?.has(to) ?? false;
  const sure = possible.filter(
    ({ path, isAmbiguous, sharesSubject }) =>
      meant.has(path) ||
      (!isAmbiguous && sharesSubject()) ||
      [...(isAmbiguous ? anchors : company)].some(
        (other) => other !== path && (leadsTo(path, other) || leadsTo(other, path)),
      ),
  );
  return new Set(sure.map(({ path }) => path));
}
