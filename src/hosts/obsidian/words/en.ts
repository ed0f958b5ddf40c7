import type { EmbeddingCost } from "../../../core/engine/embeddings";
import type { SettingRule } from "../../../core/settings/settings";
import { counted } from "../../../core/words/format";

const seconds = (ms: number): string => Math.max(0.1, ms / 1000).toFixed(1);

/** The settings tab and the first-run guide. */
export const en = {
  headings: {
    models: "Models",
    notes: "Notes",
    folders: "Folders",
    privacy: "Privacy",
    prompts: "Prompts",
    embeddings: "Comparing by meaning",
  },
  save: "Save",
  edit: "Edit",
  remove: "Remove",
  advanced: "Advanced",
  notSaved: (remedy: string) => `Not saved. ${remedy}`,
  rules: {
    address:
      "Use a web address such as https://example.org, with no password and no part after ? or #.",
    contact: "Use one email or web address, in ASCII, with no spaces or brackets.",
    folder: 'Use a folder inside the vault, with no leading dot and none of : * ? " < > | # ^ [ ]',
    archive: "The archive needs a folder of its own, with none of the types' folders inside it.",
    template: "It must contain {{name}}, and may also use {{english}} and {{type}}.",
    language: "Use a language tag such as de, ja or pt-BR.",
  } satisfies Record<SettingRule, string>,
  expected: {
    count: "Enter a whole number above 0.",
    optionalCount: "Enter a whole number above 0, or leave it empty.",
    seconds: "Enter a number of seconds, up to 86,400.",
    prices: "Enter both prices as numbers, or leave both empty.",
    address: "Enter a web address, such as http://localhost:1234/v1.",
    bareAddress:
      "Leave out any user name, password or part after ? or #. A key belongs under API key.",
    model: "Type a model's name, or choose one with List models.",
    freeName: "Enter a name that no other provider has.",
    examples: 'Enter a JSON list whose items each have "variables", "data" and "reply".',
  },

  providers: {
    name: "Providers",
    desc: "The services and local servers that write your notes.",
  },
  addProvider: "Add provider",
  editProvider: (name: string) => `Edit ${name}`,
  deviceProvider: {
    name: "Provider on this device",
    desc: "Each device chooses its own. Work passes to no other, except a cheaper one that you name below.",
  },
  exceptions: (count: number) => `Exceptions by task${count > 0 ? ` (${count})` : ""}`,
  none: "None",
  sameProvider: "Same as above",
  removed: (name: string) => `${name} (removed)`,
  saved: (name: string) => `${name} (saved)`,
  thisComputer: "this computer",

  preset: {
    name: "Provider",
    desc: "Ollama, LM Studio and llama.cpp run on your computer and need no key.",
  },
  otherServer: "Other OpenAI-compatible server",
  address: { name: "Address", desc: "The base URL of the server's API." },
  local: {
    name: "Runs on this computer",
    desc: "Switch on only if the server passes nothing on, as a proxy or a tunnel would. It then counts as free, and may read folders for local models only.",
  },
  key: {
    name: "API key",
    desc: "Kept in Obsidian's secret storage on this device, never in the vault.",
  },
  model: { name: "Model" },
  listModels: "List models",
  pickModel: "Choose a model",
  noModels: "The server lists no models. Download or load one there, or type its name.",
  profileName: { name: "Name", desc: "How this provider appears in lists and in history." },
  api: { name: "API type" },
  apis: { openai: "OpenAI-compatible", gemini: "Gemini", ollama: "Ollama" },
  limits: {
    contextTokens: { name: "Context size", desc: "In tokens, for request and reply together." },
    maxConcurrency: { name: "Requests at once" },
    requestsPerMinute: { name: "Requests per minute" },
    timeoutSeconds: { name: "Timeout", desc: "In seconds." },
  },
  excerptsOnly: {
    name: "Too small to compose",
    desc: "Given sources, it chooses among their sentences, and writes none of its own.",
  },
  noLimit: "No limit",
  prices: {
    input: { name: "Input price", desc: "US dollars per million tokens." },
    output: { name: "Output price", desc: "Both prices hold for this model only." },
  },
  unknown: "Unknown",
  capabilities: {
    chat: { name: "Can write text" },
    grounded_search: { name: "Can search the web" },
    embeddings: { name: "Can make embeddings" },
  },
  test: "Test connection",
  asking: (place: string) => `Waiting for ${place}…`,
  connected: (model: string, ms: number, provenTokens: number | null) =>
    `It works: ${model} gave a valid reply in ${seconds(ms)} seconds` +
    (provenTokens === null
      ? "."
      : `, and read all ${counted(provenTokens, "token")} of a long request.`),

  noteLanguage: {
    name: "Language of new notes",
    desc: "For their names, headings and text. What is added to a note follows that note.",
  },
  languages: { input: "As I type or attach", auto: "Same as Obsidian" },
  otherLanguage: "Or a tag: pt-BR",
  historyRetention: {
    name: "Days to keep the history",
    desc: "Finished tasks with their traces. One that can still be undone is kept. Leave empty to keep them all.",
  },
  retention: {
    name: "Days to keep snapshots",
    desc: "A task can be undone for as long as its snapshot is kept. Leave empty to keep them all.",
  },
  forEver: "For ever",
  folderOf: (type: string) => `${type} notes`,
  vaultRoot: "The vault's root",
  archiveFolder: { name: "Archive", desc: "Where notes go when they are merged into another." },
  canvasFolder: { name: "Concept trees", desc: "Where their Canvas files are saved." },

  excludedFolders: {
    name: "Excluded folders",
    desc: "One to a line. An excluded note is never indexed or sent to a model.",
  },
  excludedTags: { name: "Excluded tags", desc: "One to a line. Nested tags count too." },
  excludedProperties: {
    name: "Excluded properties",
    desc: "One to a line: a name, for any value but false, or name: value.",
  },
  localOnlyFolders: {
    name: "Folders for local models only",
    desc: "One to a line. Their notes go only to a model on this computer.",
  },
  examples: {
    folders: "For example:\nJournal",
    tags: "For example:\n#private",
    properties: "For example:\nvisibility: private",
  },

  prompt: {
    name: "What the model is told",
    desc: "Your changes apply to this vault. Replies are checked just the same.",
  },
  editPrompt: "Edit prompt",
  resetPrompt: "Reset to default",
  edited: (name: string) => `${name} (edited)`,
  promptParts: {
    instruction: {
      name: "Instruction",
      desc: "The standing brief. Words in {{double braces}} are filled in for each task.",
    },
    context: { name: "Request", desc: "Comes after your notes and what you typed." },
    schema: { name: "Before the fields", desc: "Introduces the list of the reply's fields." },
    examples: { name: "Examples", desc: "Sample requests and replies, as JSON." },
  },

  builtIn: {
    name: "Built-in embedding model",
    desc: "Without embeddings, notes are compared by names and words. This model adds meaning. It is downloaded once from huggingface.co, and runs on this device.",
  },
  download: (size: string) => `Download (${size})`,
  cancel: "Cancel",
  downloading: (share: string) => `Downloading… ${share}`,
  downloaded: "Downloaded and in use.",
  downloadedUnused: "Downloaded. The provider's embeddings are used instead.",
  embeddings: {
    name: "Embeddings from a provider",
    desc: "Instead of the built-in model. Every note that is not excluded is sent, and again when it changes.",
  },
  setUp: "Set up",
  change: "Change",
  switchOn: "Switch on",
  switchOff: "Switch off",
  embeddingsOn: (provider: string, dailyTokens: number) =>
    `On for this device: ${provider}, up to ${counted(dailyTokens, "token")} a day.`,
  noEmbedder: "No provider can make embeddings. Add one under Models first.",
  embeddingProvider: { name: "Provider" },
  embeddingModel: { name: "Embedding model" },
  embeddingModelNeeded: "Type the name of an embedding model that the server has.",
  dailyCap: {
    name: "Daily cap",
    desc: "In tokens. The rest waits for the next day. A local model has no cap.",
  },
  showCost: "Show cost",
  counting: "Counting your notes. Nothing is sent…",
  cost: ({ notes, tokens, usd }: EmbeddingCost, place: string) =>
    `${counted(notes, "note")}, about ${counted(tokens, "token")}, will go to ${place}. ` +
    (usd === null
      ? "The price of this model is not known."
      : usd === 0
        ? "It costs nothing."
        : `It costs ${usd < 0.01 ? "less than $0.01" : `about $${usd.toFixed(2)}`}.`),

  cliFlags: {
    json: "Answer in JSON",
    wait: "Answer when the work has ended",
  },

  guide: {
    title: "Connect a model",
    intro:
      "Choose the model that will write your notes, then type your first concept. The test sends a sample request, and none of your notes.",
    proceed: "Test and continue",
    ready: (model: string) => `${model} is ready. Type a concept in the sidebar and press Enter.`,
  },
};
