import { wordingOf } from "../../ports/problem";

const UNSUPPORTED = {
  "no-weights": "holds no weights in GGUF or safetensors form",
  architecture: "is not a plain Llama model, the only kind that is converted here",
  tokenizer: "does not use SmolLM's tokenizer, the only one that is converted here",
  "not-chat": "has no chat template, so it cannot follow instructions",
  split: "is split into several GGUF files",
};

export const embeddedProblems = wordingOf({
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
});
