import { wordingOf } from "../../ports/problem";

export const embeddingProblems = wordingOf({
  "embeddings-not-offered": ({ provider }) =>
    `Provider “${provider}” is not set up for embeddings, so nothing was sent. Add “embeddings” to its capabilities if its server makes them, or choose another provider or the built-in embedding model.`,
  "embeddings-unsupported": ({ provider, detail }) =>
    `Provider “${provider}” makes no embeddings with this model. Choose an embedding model. For llama.cpp, start the server with --embeddings. It said: “${detail}”`,
  "embedding-cap": ({ dailyTokens }) =>
    `Today's cap of ${dailyTokens.toLocaleString("en")} embedding tokens is reached. The other notes are matched by their words until tomorrow, or until you raise the cap.`,
  "embeddings-withheld": () =>
    "A dry run or preview sends no note for embedding, so new and changed notes are matched by their words.",
  "embeddings-unconfirmed": ({ provider }) =>
    `The embedding model of "${provider}" has changed, and every note would be sent again. Switch its embeddings on again to see the cost and agree.`,
  "embedder-changed": ({ embedder }) =>
    `The embedding model ${embedder} gave vectors that do not fit the stored ones, so the server probably runs another model under that name. Name the new model in the settings, or delete data/vectors in the plugin's folder, then scan again.`,
  "invalid-embeddings": ({ provider }) =>
    `Provider “${provider}” did not send one usable vector for each text, so none was kept. Check that the model is an embedding model.`,
  "embedding-download": ({ host, detail }) =>
    `The built-in embedding model could not be downloaded from ${host} (${detail}). Check your connection and try again, or use a provider's embeddings.`,
  "embedding-checksum": ({ host }) =>
    `What ${host} sent is not the built-in embedding model, so it was not kept. Check for a proxy or a sign-in page on your network, then try again.`,
});
