import { wordingOf } from "../../ports/problem";

const said = (detail: string): string => (detail ? ` It said: “${detail}”` : "");

function duration(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  if (seconds < 120) return seconds === 1 ? "1 second" : `${seconds} seconds`;
  return seconds < 7200
    ? `${Math.ceil(seconds / 60)} minutes`
    : `${Math.ceil(seconds / 3600)} hours`;
}

export const modelProblems = wordingOf({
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
});
