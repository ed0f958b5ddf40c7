import type { ProblemWording } from "../../../i18n/wording";

export const embeddingProblems = {
  "embeddings-not-offered": ({ provider }) =>
    `Provider “${provider}” is not set up for embeddings, so nothing was sent. Add “embeddings” to its capabilities if its server makes them, or choose another provider or the built-in embedding model.`,
  "embeddings-unsupported": ({ provider, detail }) =>
    `Provider “${provider}” makes no embeddings with this model. Choose an embedding model. For llama.cpp, start the server with --embeddings. It said: “${detail}”`,
  "invalid-embeddings": ({ provider }) =>
    `Provider “${provider}” did not send one usable vector for each text, so none was kept. Check that the model is an embedding model.`,
  "embedding-download": ({ host, detail }) =>
    `The built-in embedding model could not be downloaded from ${host} (${detail}). Check your connection and try again, or use a provider's embeddings.`,
  "embedding-checksum": ({ host }) =>
    `What ${host} sent is not the built-in embedding model, so it was not kept. Check for a proxy or a sign-in page on your network, then try again.`,
} satisfies Partial<ProblemWording>;
