import { selectPassages } from "../evidence/passage-selection";
import { notesAmong, type EvidenceSource, type Passage, type Query } from "../evidence/source";
import { noteNameOf } from "../notes/names";
import { plainText } from "../notes/sentences";
import type { Embedder } from "../ports/embedder";
import { THE_WEB } from "../privacy/way-out";
import type { Razor } from "./razor";

/** A claim, as it is written in the note at `path`, and where to look it up. `isNamed` is the evidence plan's. */
export type EvidenceSearch = Readonly<{
  path: string;
  claim: string;
  /** The words of the note that give it its subject. */
  context?: string;
  source: EvidenceSource;
  isWeb: boolean;
  isNamed?: boolean;
}>;

/** All that a search retrieved, in the order of its sources, and those of them that bear most on the claim. */
export type Retrieved = Readonly<{ all: readonly Passage[]; best: readonly Passage[] }>;

export async function findEvidence(
  { wayOut, embeddings }: Razor,
  { path, claim, context = "", source, isWeb, isNamed }: EvidenceSearch,
  count: number,
  signal: AbortSignal,
): Promise<Retrieved> {
  const written = { claim, context };
  const queryOf = (words: typeof written): Query => ({
    subject: noteNameOf(path),
    claim: plainText(words.claim),
    context: plainText(words.context),
  });
  const all = isWeb
    ? await wayOut.send(THE_WEB, { notes: [path], data: written }, ({ data, recheck }) =>
        source(queryOf(data), signal, recheck),
      )
    : await source(queryOf(written), signal);
  const embedding = await embeddings.local();
  if (!embedding) {
    const options = { count, embedder: null, signal };
    return { all, best: await selectPassages(queryOf(written), all, options) };
  }

  const { embedder } = embedding;
  const sources = notesAmong(all);
  const data = { ...written, passages: all.map(({ text }) => text) };
  return embedding.send(
    { notes: [path, ...sources], picked: isNamed ? [] : sources, data },
    async (cleared, recheck) => {
      const embed: Embedder["embed"] = (texts) => embedder.embed(texts, signal, recheck);
      const shown = all.map((own, at) => ({ ...own, text: cleared.passages[at] ?? "", own }));
      const chosen = await selectPassages(queryOf(cleared), shown, {
        count,
        embedder: { ...embedder, embed },
        signal,
      });
      return { all, best: chosen.map(({ own }) => own) };
    },
  );
}
