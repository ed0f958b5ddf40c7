import { counted } from "../../../core/words/format";

export const en = {
  commands: {
    provider: { about: "manage model providers" },
    "provider list": { about: "list saved providers and the presets" },
    "provider add": {
      about:
        "save a provider from a preset, with --model, --base-url, --local and --context-tokens",
      id: "its name (default: the preset's)",
    },
    "provider remove": { about: "forget a provider" },
    "provider local": { about: "say that a saved provider keeps notes on this computer" },
    "provider use": {
      about: "choose the provider for this device; none for the built-in model",
      task: "only for this task type",
    },
    "provider test": { about: "make a real structured request" },
    "provider models": { about: "list the models that the server offers" },
    embeddings: { about: "choose how notes are compared by meaning" },
    "embeddings show": { about: "show the choice" },
    "embeddings download": {
      about: "download the built-in model, which needs no key and sends nothing",
    },
    "embeddings remove": { about: "delete the built-in model" },
    "embeddings use": {
      about:
        "send notes, now and as they change, and your searches to a saved provider's embedding model",
      dailyTokens: "the most tokens to send in a day",
    },
    "embeddings off": { about: "stop using the provider" },
  },
  actions: { "open-guide": { title: "Open the setup guide" } },
  presets: (ids: readonly string[]) => `Presets: ${ids.join(", ")}`,
  localities: { local: "this computer", remote: "remote", unknown: "not known to be local" },
  builtInName: "built-in",
  inUse: (name: string) => `In use: ${name}`,
  keyFrom: (variable: string) => `The command line reads its key from ${variable}.`,
  connected: (model: string, milliseconds: number) =>
    `${model} gave a valid structured reply in ${milliseconds} ms.`,
  downloading: "Downloading the model",
  noEmbeddings: (size: string) =>
    `Notes are compared by names and words. To add meaning: cognitive-razor embeddings download (${size})`,
  builtInEmbeddings: "Notes are compared by names, words and the built-in model.",
  providerEmbeddings: (provider: string, tokens: number) =>
    `Notes are compared by names, words and the embeddings of ${provider}, up to ${counted(tokens, "token")} a day.`,
};
