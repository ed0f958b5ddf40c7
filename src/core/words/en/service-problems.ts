import { wordingOf } from "../../ports/problem";

const said = (detail: string): string => (detail ? ` It said: “${detail}”` : "");

function duration(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  if (seconds < 120) return seconds === 1 ? "1 second" : `${seconds} seconds`;
  return seconds < 7200
    ? `${Math.ceil(seconds / 60)} minutes`
    : `${Math.ceil(seconds / 3600)} hours`;
}

const UNSUPPORTED = {
  "no-weights": "holds no weights in GGUF or safetensors form",
  architecture: "is not a plain Llama model, the only kind that is converted here",
  tokenizer: "does not use SmolLM's tokenizer, the only one that is converted here",
  "not-chat": "has no chat template, so it cannot follow instructions",
  split: "is split into several GGUF files",
};

/** What goes wrong with a model, an embedder or a source of evidence. */
export const serviceProblems = wordingOf({
  "rate-limited": ({ provider, waitMs }) =>
    `Provider “${provider}” is getting too many requests. Try again ${waitMs === null ? "later" : `in ${duration(waitMs)}`}, or lower its requests per minute.`,
  "server-error": ({ provider, status, detail }) =>
    `Provider “${provider}” failed on its side (HTTP ${status}). Try again later.${said(detail)}`,
  unreachable: ({ provider, address, detail }) =>
    `Provider “${provider}” could not be reached at ${address} (${detail}). Check the address and your connection, and that the server is running.`,
  "timed-out": ({ provider, seconds }) =>
    `Provider “${provider}” did not answer within ${duration(seconds * 1000)}. Try again, raise its timeout or choose a faster model.`,
  "credit-exhausted": ({ provider, detail }) =>
    `The credit or daily quota at provider “${provider}” is used up. Add credit or wait for the quota to renew, then resume.${said(detail)}`,
  "key-rejected": ({ provider, detail }) =>
    `Provider “${provider}” rejected the API key. Check that the key is current and may use this model.${said(detail)}`,
  "key-missing": ({ provider }) =>
    `Provider “${provider}” needs an API key, and none was found. Choose a secret in the provider settings or, on the command line, set the key's environment variable.`,
  "key-malformed": ({ provider }) =>
    `The API key for provider “${provider}” holds a line break or another character that no key has. Copy the key again.`,
  "invalid-address": ({ provider }) =>
    `The base URL of provider “${provider}” is not a web address. Enter one such as http://localhost:1234/v1.`,
  "password-in-address": ({ provider }) =>
    `The base URL of provider “${provider}” holds a user name, a password or a part after ? or #, where a key is not safe. Remove that part. Give the key as a secret in the provider settings or, on the command line, in an environment variable.`,
  "locality-unknown": ({ provider, model }) =>
    model === undefined
      ? `It is not known whether provider “${provider}” keeps notes on this computer or passes them on, so nothing was sent. If it keeps them here, say so. Otherwise choose a local model for local-only notes.`
      : `A budget in dollars cannot be kept, so nothing was sent: is provider “${provider}” local, or what is the price of ${model}? Say that it runs on this computer, add the model to the price table, or cap tokens instead.`,
  "model-forwarded": ({ provider, model }) =>
    `Provider “${provider}” passes requests for ${model} on to another host, so this one, made for a local model, was not sent. Choose a model that runs on this computer, or try again to use this one as a remote model.`,
  "inner-vault": ({ folder, outer }) =>
    `${folder} lies inside the vault ${outer}, whose privacy rules, caps and links would be passed over. If ${outer} is no vault of yours, and a command run there only left a stray .obsidian folder in it, remove that, and set any rule or cap that it held again here. Otherwise give --vault "${outer}", or move the folder out of that vault. What was stored in the folder can still be seen with history and queue, and taken back with undo.`,
  "wrong-address": ({ provider, status, address, suggestion }) =>
    `Provider “${provider}” has no such API at ${address} (HTTP ${status}). ${suggestion ? `Try ${suggestion} as the base URL.` : "Check the base URL and the API type."}`,
  "not-an-api": ({ provider, status, address }) =>
    `${address} answered with a web page, a redirect or other content that is not a model's reply (HTTP ${status}). Check the base URL and API type of provider “${provider}”, and any proxy or sign-in page on the way.`,
  "model-not-found": ({ provider, model, detail }) =>
    `Provider “${provider}” has no model named “${model}”. Correct the name, or download or load the model on the server.${said(detail)}`,
  "request-rejected": ({ provider, status, detail }) =>
    `Provider “${provider}” rejected the request (HTTP ${status}). Check its settings, or choose another model.${said(detail)}`,
  "embedded-unavailable": ({ provider }) =>
    `Provider “${provider}” uses the embedded model, which runs only on the command line. Choose another provider.`,
  "out-of-tokens": () =>
    "The next call might pass the tokens allowed for this work, so it was not made. Allow more, or give it less text.",
  "prompt-too-long": ({ provider, promptTokens, contextTokens }) =>
    `The request is about ${promptTokens} tokens, which leaves no room for a reply in the ${contextTokens}-token context of provider “${provider}”. Nothing was sent. Shorten the text, or raise the context size if the model allows.`,
  "context-overflow": ({ provider, detail }) =>
    `The request is too long for the model at provider “${provider}”. Raise the context size on the server, or set the provider's context size to match it.${said(detail)}`,
  "prompt-cut": ({ provider, keptTokens }) =>
    `Provider “${provider}” read only ${keptTokens} tokens of a longer request and dropped the rest without saying so. Raise the context size on the server. For Ollama, use its own API type, which sets the size for you.`,
  "model-refused": ({ provider }) =>
    `The model at provider “${provider}” declined to answer, or its filter blocked the reply. Reword the request or choose another model.`,
  "reasoning-only": ({ provider }) =>
    `The model at provider “${provider}” sent its reasoning but no answer. Turn off thinking on the server, or choose another model.`,
  "reply-cut-short": ({ provider, outputTokens }) =>
    `The reply from provider “${provider}” was cut off at ${outputTokens} tokens, so it was not used. Raise the context size or choose another model.`,
  "invalid-reply": ({ provider, errors }) =>
    `The model at provider “${provider}” did not give a valid reply (${errors.join("; ")}). Try again, or choose a more capable model.`,

  "embedded-platform": ({ platform }) =>
    `The built-in model has no runtime for this kind of computer (${platform}). Set up a provider instead.`,
  "embedded-install": ({ detail }) =>
    `npm could not install the built-in model's runtime (${detail}). Check that npm works and can reach its registry, then try again.`,
  "embedded-model-name": ({ model }) =>
    `"${model}" is neither a .gguf file on this computer nor a model's name on Hugging Face. Give the file's path, owner/repo or owner/repo/file.gguf.`,
  "embedded-model-unavailable": ({ model }) =>
    `Hugging Face has no "${model}" that you may download. Check the spelling. For a private or gated model, set HF_TOKEN to a token that has access.`,
  "embedded-model-unsupported": ({ model, reason }) =>
    `"${model}" ${UNSUPPORTED[reason]}. Name an instruction model that comes as one GGUF file: its path, or owner/repo/file.gguf.`,
  "embedded-download": ({ model, detail }) =>
    `"${model}" could not be downloaded (${detail}). Check the connection, and HF_ENDPOINT and HF_TOKEN if you set them. The next try continues where this one stopped.`,
  "embedded-checksum": ({ file }) =>
    `The download of ${file} did not match its checksum, and was deleted. Try again.`,
  "embedded-cache": ({ folder, detail }) =>
    `The built-in model could not be stored in ${folder} (${detail}). Free some space, or set RAZOR_CACHE_DIR to a folder that you can write to.`,
  "embedded-load": ({ path, detail }) =>
    `The built-in model could not be loaded from ${path} (${detail}). If that is damaged, delete it and download it again. If memory is short, name a smaller model.`,
  "embedded-context": ({ promptTokens, contextTokens }) =>
    `The request takes ${promptTokens} tokens, and the built-in model holds ${contextTokens} including its reply. Shorten the text, or set up a provider with a larger context.`,

  "embeddings-not-offered": ({ provider }) =>
    `Provider “${provider}” is not set up for embeddings, so nothing was sent. Add “embeddings” to its capabilities if its server makes them, or choose another provider or the built-in embedding model.`,
  "embeddings-unsupported": ({ provider, detail }) =>
    `Provider “${provider}” makes no embeddings with this model. Choose an embedding model. For llama.cpp, start the server with --embeddings. It said: “${detail}”`,
  "embedding-cap": ({ dailyTokens }) =>
    `Today's cap of ${dailyTokens.toLocaleString("en")} embedding tokens is reached. Until tomorrow, or until you raise the cap, a scan matches the other notes by their words.`,
  "not-compared": () =>
    "The body is saved but not written, since it could not be compared with your notes by meaning. Retry once embeddings work again, or switch them off and retry. The body is not paid for twice.",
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

  "no-evidence-source": ({ provider }) =>
    `A fact check needs grounded_search, and provider “${provider}” has no web search of its own. Pair it with an evidence source: Wikipedia, your own SearXNG, or a vault folder of source notes. Or choose a provider that can search (OpenAI or Gemini).`,
  "grounding-not-accepted": ({ provider }) =>
    `Provider “${provider}” searches through Grounding with Google Search, which has terms of its own and is off. Switch it on in the settings, or pair the model with Wikipedia, your own SearXNG, or a vault folder of source notes.`,
  "search-skipped": ({ provider }) =>
    `Provider “${provider}” answered without searching, which verifies nothing, so nothing was written. Try again, or choose another evidence source.`,
  "no-source-notes": ({ folder }) =>
    `${folder || "The vault"} has no note that may serve as evidence. A note is never its own evidence, and excluded notes are none. Add source notes there, or choose another folder.`,
  "local-only-evidence": ({ path }) =>
    `${path} is in a folder for local models only, and a search would send its claims off this computer. Check it against a folder of source notes, with a local model.`,
  "evidence-address": ({ service }) =>
    `The address of ${service} is missing or cannot be used. Give one such as https://example.org, with no password in it.`,
  "evidence-refused": ({ service, address, status, detail }) =>
    `${service} at ${address} gave no search results (HTTP ${status}). Check that this is its address.${detail && ` It said: “${detail}”`}`,
  "evidence-busy": ({ service, waitMs }) =>
    `${service} is getting too many requests. Try again ${waitMs === null ? "later" : `in ${Math.ceil(waitMs / 1000)} s`}; claims already checked are kept.`,
  "evidence-down": ({ service, address, detail }) =>
    `${service} at ${address} could not search (${detail}). Check the address and your connection, then try again; claims already checked are kept.`,
  "searxng-json-off": ({ address }) =>
    `SearXNG at ${address} refuses to answer in JSON. Add json to search.formats in its settings.yml, and restart it.`,
});
