import { WebServices } from "../evidence/web-service";
import { buildMessages } from "../models/prompt";
import type { Host } from "../ports/host";
import { FACT_VERIFICATION, type FactParts } from "../verification/facts/parts";
import type { Embeddings } from "./embeddings";
import { payerOf } from "./governor";
import { withheldFrom, type AskerParts } from "./model-asker";

export interface FactWiringParts extends AskerParts, Pick<FactParts, "ask" | "settings"> {
  readonly host: Host;
  readonly embeddings: Embeddings;
}

/** A model's reasoning between its searches comes out of this too. */
const SEARCH_OUTPUT_TOKENS = 8_000;

/** Joins the evidence sources, the vendors' search and the user's privacy rules to fact verification. */
export function wireFacts(parts: FactWiringParts): FactParts {
  const { host, catalog, ask, settings, gate, providers, prompts, privacy, embeddings } = parts;
  return {
    catalog,
    ask,
    settings,
    clock: host.clock,
    web: new WebServices(host),
    profile: () => providers.profileFor(FACT_VERIFICATION),
    allows: (path, staysLocal) => privacy.allows(path, staysLocal),
    isWithheld: (from, staysLocal) => withheldFrom(parts, [from], staysLocal),
    embedder: () => embeddings.local(),
    async search({ task, signal, trace }, path, data) {
      await privacy.assertSendable([path], false);
      const profile = providers.profileFor(FACT_VERIFICATION);
      const messages = buildMessages(prompts.get("factSearch"), { variables: {}, data }, null);
      const call = { profile, messages, maxOutputTokens: SEARCH_OUTPUT_TOKENS, signal, trace };
      return providers.observe(profile, signal, gate.search({ ...call, payer: payerOf(task) }));
    },
  };
}
