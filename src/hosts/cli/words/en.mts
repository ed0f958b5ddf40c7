import { counted } from "../../../core/words/format";

export const en = {
  help: {
    program: "Turn concepts into typed notes with any model, and take back anything it did.",
    exitCodes: "\nExit codes: 0 done; 1 a task failed, was refused or is held; 2 wrong usage.",
    headings: {} as Partial<Record<string, string>>,
    help: "show help",
    version: "show the version",
    vault: "the folder of notes (default: the vault around the current folder)",
    configDir: "the vault's Obsidian settings folder, if it has several",
    json: "print one JSON document; progress and errors go to stderr",
    yes: "take the default at each question",
    dryRun: "print the diff and write nothing (models are still called)",
    preview: "show which notes would be sent, and where, and do nothing",
    baseUrl: "use the server at this address for this run; the key is RAZOR_API_KEY",
    local: "say that the server of this run, or of provider add, keeps notes on this computer",
    embeddingLocal:
      "the same for --embedding-url, when --base-url or --provider names another server",
    model: "the server's model or, alone, another built-in one (hub name or GGUF file)",
    api: "the server's API",
    provider: "use this saved provider for this run",
    contextTokens: "the model's context size",
    excerptsOnly: "the model is too small to compose, and chooses sentences from the sources",
    concurrency: "how many tasks run at once",
    lang: "the language of messages, and of notes where noteLanguage leaves it open",
    install: "copy the plugin into the vault",
    embeddingUrl: "use this server's embeddings for this run",
    embeddingModel: "its embedding model",
    maxTokens: "a budget in tokens for this run",
    maxUsd: "a budget in US dollars for this run",
    estimate: "predict what a command would cost, and call no model",
  },
  noVault: (path: string) => `${path} is not a folder. Create it, or name another with --vault.`,
  configDirs: (names: readonly string[]) =>
    `This vault has several settings folders (${names.join(", ")}). Name one with --config-dir.`,
  innerRules: (folder: string, outer: string, rules: readonly string[]) =>
    `${folder} has rules of its own that the vault around it, ${outer}, lacks: ${rules.join("; ")}. Add them there with config or budget and --vault "${outer}", or drop them here with --vault "${folder}".`,
  innerData: (folder: string, outer: string) =>
    `Using the vault ${outer}. For the history and queue stored in ${folder}, add --vault "${folder}".`,
  yesNo: (byDefault: boolean): string => (byDefault ? "[Y/n]" : "[y/N]"),
  replacePlugin: (name: string) =>
    `Another plugin ("${name}") is installed under the same id. Keep a copy of it and replace it?`,
  progress: {
    installing: "Installing the model runtime",
    downloading: "Downloading the model",
    converting: "Converting the model",
    loading: "Loading the model",
    reading: "reading",
    writing: (tokens: number) => counted(tokens, "token"),
    retrying: (seconds: number) => `Trying again in ${seconds} s.`,
    waitingForOther: "Another Cognitive Razor is working on this vault.",
    builtIn: (model: string) =>
      `No provider is chosen, so ${model} runs on this computer. A model this small can choose sentences from a source. On its own, it gets facts wrong and writes English only. For notes worth keeping, see: cognitive-razor provider --help`,
  },
  dryRun: "Dry run: nothing was written.",
  installed: (folder: string) =>
    `Installed in ${folder}. In Obsidian, switch on Cognitive Razor under Settings > Community plugins.`,
  notInstalled: "Nothing was installed.",
};
