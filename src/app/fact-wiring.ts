import { notesAmong } from "../core/evidence/source";
import { WebServices } from "../core/evidence/web-service";
import { selectPassages } from "../core/evidence/passage-selection";
import { buildMessages } from "../core/models/prompt";
import { noteNameOf } from "../core/notes/names";
import { plainText } from "../core/notes/sentences";
import type { Embedder } from "../core/ports/embedder";
import type { Host } from "../core/ports/host";
import { THE_WEB } from "../core/privacy/way-out";
import { FACT_VERIFICATION, type FactParts } from "../features/facts/parts";
import type { Embeddings } from "../core/providers/embeddings";
import { payerOf } from "../core/budget/governor";
import type { AskerParts } from "../core/providers/model-asker";

export interface FactWiringParts extends AskerParts, Pick<FactParts, "ask" | "settings"> {
  readonly host: Host;
  readonly embeddings: Embeddings;
}

/** A model's reasoning between its searches comes out of this too. */
const SEARCH_OUTPUT_TOKENS = 8_000;

/** Joins the evidence sources, the vendors' search and the user's privacy rules to fact verification. */
export function wireFacts(parts: FactWiringParts): FactParts {
  const { host, catalog, ask, settings, gate, providers, prompts, privacy, wayOut, embeddings } =
    parts;
  return {
    ...{ catalog, ask, settings, privacy },
    clock: host.clock,
    web: new WebServices(host),
    profile: () => providers.profileFor(FACT_VERIFICATION),

    async findPassages({ path, claim, source, isWeb, isNamed }, count, signal) {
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
    },

    search({ task, signal, trace }, path, claim) {
      const profile = providers.profileFor(FACT_VERIFICATION);
      providers.assertAgreed(task, profile);
      return wayOut.send(THE_WEB, { notes: [path], data: claim }, (cleared) => {
        const data = { subject: noteNameOf(path), claim: plainText(cleared.data) };
        const messages = buildMessages(prompts.get("factSearch"), { variables: {}, data }, null);
        const call = { profile, messages, maxOutputTokens: SEARCH_OUTPUT_TOKENS, signal, trace };
        const { recheck } = cleared;
        return providers.observe(
          profile,
          signal,
          gate.search({ ...call, recheck, payer: payerOf(task) }),
        );
      });
    },
  };
}
