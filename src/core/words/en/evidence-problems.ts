import { wordingOf } from "../../ports/problem";

export const evidenceProblems = wordingOf({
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
