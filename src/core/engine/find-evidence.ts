import { selectPassages } from "../evidence/passage-selection";
import { notesAmong, type EvidenceSource, type Passage } from "../evidence/source";
import { noteNameOf } from "../notes/names";
import { plainText } from "../notes/sentences";
import type { Embedder } from "../ports/embedder";
import { THE_WEB } from "../privacy/way-out";
import type { Razor } from "./razor";

/** A claim, as it is written in the note at `path`, and where to look it up. `isNamed` is the evidence plan's. */
export type EvidenceSearch = Readonly<{
  path: string;
  claim: string;
  source: EvidenceSource;
  isWeb: boolean;
  isNamed?: boolean;
}>;

/** The sentences that bear most on a claim. */
export async function findEvidence(
  { wayOut, embeddings }: Razor,
  { path, claim, source, isWeb, isNamed }: EvidenceSearch,
  count: number,
  signal: AbortSignal,
): Promise<Passage[]> {
  const subject = noteNameOf(path);
  const query = { subject, claim: plainText(claim) };
  const found = isWeb
    ? await wayOut.send(THE_WEB, { notes: [path], data: claim }, ({ data, recheck }) =>
        source({ subject, claim: plainText(data) }, signal, recheck),
      )
    : await source(query, signal);
  const embedding = await embeddings.local();
  if (!embedding) return selectPassages(query, found, { count, embedder: null, signal });

  const { embedder } = embedding;
  const sources = notesAmong(found);
  const data = { claim, passages: found.map(({ text }) => text) };
  return embedding.send(
    { notes: [path, ...sources], picked: isNamed ? [] : sources, data },
    async (cleared, recheck) => {
      const embed: Embedder["embed"] = (texts) => embedder.embed(texts, signal, recheck);
      const shown = found.map((own, at) => ({ ...own, text: cleared.passages[at] ?? "", own }));
      const asked = { subject, claim: plainText(cleared.claim) };
      const chosen = await selectPassages(asked, shown, {
        count,
        embedder: { ...embedder, embed },
        signal,
      });
      return chosen.map(({ own }) => own);
    },
  );
}
