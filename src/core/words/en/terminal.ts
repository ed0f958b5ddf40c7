import { consistencyWords } from "../../../features/consistency/words/index";
import { forge } from "../../../features/forge/words/en";
import { lessons } from "../../../features/lessons/words/en";
import { budget } from "./budget";
import { consistencyCli } from "../../../i18n/en/cli-consistency";
import { forgeCli } from "../../../i18n/en/cli-forge";
import { lessonCli } from "../../../i18n/en/cli-lessons";
import { budgetCli } from "../../../i18n/en/cli-budget";
import { counted } from "../format";
import { cliDuplicates } from "../../../i18n/en/cli-duplicates";
import { cliFacts } from "../../../i18n/en/cli-facts";

export const cli = {
  consistency: { ...consistencyWords("en"), cli: consistencyCli },
  forge: { ...forge, cli: forgeCli },
  lessons: { ...lessons, cli: lessonCli },
  budget: { ...budget, cli: budgetCli },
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
    concurrency: "how many tasks run at once",
    lang: "the language of messages, and of notes unless noteLanguage is set",
    create: "turn each concept into a Draft note",
    type: "the note's type",
    name: "the note's name; with --type, the model is not asked for either",
    stub: "stop at the Stub: properties only",
    force: "create it even if a note has the same name or alias",
    priority: "the place in the queue",
    from: "write from this note, and link to it; may be repeated",
    abstract: "create the concept above these notes, and put them under it",
    generate: "write the body of a Stub, or the sections that a note lacks",
    guidance: "what to emphasise, or for whom to write",
    revise: "change a note as an instruction says, after a review",
    text: "take the new body from this file, with no model; new embeds, comments and queries in it stay text",
    section: "only the section with this heading",
    deepen: "write the children that a note names",
    deepenLimit: "at most this many",
    deepenOnly: "only this child; may be repeated",
    deepenList: "list the children, and write none",
    adopt: "make existing notes, or all in a folder, typed notes in place",
    adoptType: "their type; without it the model chooses for each",
    adoptExcept: "leave out this note or folder (repeatable)",
    newId: "give a copied note an id of its own",
    tree: "show a concept's tree, and save it as a Canvas",
    treeList: "only show it",
    promote: "make a Draft an Evergreen",
    demote: "return an Evergreen to Draft",
    queue: "show and steer unfinished tasks",
    queueList: "show the queue",
    queueRun: "resume the queue, or just these tasks or groups",
    queuePause: "pause the queue, or just these tasks or groups",
    queueRetry: "retry every failed task, or just these",
    queueCancel: "cancel these tasks or groups, or after a question all",
    queuePriority: "give tasks another priority",
    queueMove: "put a task before another, or last",
    queueReview: "show a proposal or an overlap, and accept all or part of a proposal",
    accept: "all, none, or hunk numbers such as 1,3",
    queueResolve: "answer a task that overlaps your own edits",
    keep: "where they overlap keep your text (mine), or the task's and archive yours (task)",
    queueConcurrency: "set how many tasks run at once",
    history: "list finished tasks, or show one task or group with its changes",
    historyLimit: "how many to list",
    undo: "take back a task or a group",
    undoLast: "your last action, with all its tasks",
    undoAll: "every task that can be undone, newest first",
    redo: "take back the latest undo",
    status: "show the vault's health",
    install: "copy the plugin into the vault",
    config: "show the settings, or set one",
    configReset: "return the setting to its default",
    providers: "manage model providers",
    providerList: "list saved providers and the presets",
    providerAdd:
      "save a provider from a preset, with --model, --base-url, --local and --context-tokens",
    providerLocal: "say that a saved provider keeps notes on this computer",
    providerId: "its name (default: the preset's)",
    providerRemove: "forget a provider",
    providerUse: "choose the provider for this device; none for the built-in model",
    providerTask: "only for this task type",
    providerTest: "make a real structured request",
    providerModels: "list the models that the server offers",
    prompt: "list the prompts, or show, replace or reset one",
    promptFrom: "replace it with this JSON file's instruction, context, schema or examples",
    promptReset: "return to the bundled prompt",
  },

  duplicates: cliDuplicates,
  verify: cliFacts,

  usage: {
    wholeNumber: (max: number) => `Give a whole number from 1 to ${max}.`,
    oneOf: (choices: readonly string[]) => `Give one of: ${choices.join(", ")}.`,
    noVault: (path: string) => `${path} is not a folder. Create it, or name another with --vault.`,
    configDirs: (names: readonly string[]) =>
      `This vault has several settings folders (${names.join(", ")}). Name one with --config-dir.`,
    innerRules: (folder: string, outer: string, rules: readonly string[]) =>
      `${folder} has rules of its own that the vault around it, ${outer}, lacks: ${rules.join("; ")}. Add them there with config or budget and --vault "${outer}", or drop them here with --vault "${folder}".`,
    notAnAddress: (flag: string) =>
      `${flag} is not a web address. Give one such as http://localhost:1234/v1.`,
    keyInAddress: (flag: string, variable: string | null) =>
      `${flag} holds a user name, a password or a part after ? or #, where a key is not safe. Remove that part${variable ? `, and put the key in the environment variable ${variable}` : ""}.`,
    noPreview: (command: string) => `${command} has no --preview, so nothing was done.`,
    needsModel: "Name the server's model with --model.",
    needsAddress: "Give the server's address with --base-url.",
    needsAnswer: (question: string) =>
      `${question}\nThere is no terminal to answer in. Add --yes to take the default.`,
    nameForOne: "--name fits one concept only. Quote a concept of several words.",
    reviseHow: "Give either an instruction or --text FILE.",
    undoWhat: "Name one task or group, or give --last or --all.",
    unknownSetting: (key: string, keys: readonly string[]) =>
      `There is no setting "${key}". The settings are: ${keys.join(", ")}.`,
    notJson: (path: string) => `${path} is not a readable JSON file.`,
  },

  /** What to type, after a problem's own remedy. */
  hints: {
    overlap: (taskId: string) => `Run: cognitive-razor queue resolve ${taskId} --keep mine|task`,
    review: (taskId: string) =>
      `To see it: cognitive-razor queue review ${taskId} [--accept all|none|1,3]`,
    resume: () => "Run: cognitive-razor queue run",
    resumeOne: (taskId: string) => `Run: cognitive-razor queue run ${taskId}`,
    retry: (taskId: string) => `To try again: cognitive-razor queue retry ${taskId}`,
    key: "The command line reads the key from RAZOR_API_KEY, or RAZOR_KEY_<PROVIDER> for a saved provider.",
    local:
      "If it keeps notes on this computer, add --local, or for a saved provider run: cognitive-razor provider local ID",
    embeddingLocal:
      "The server at --embedding-url is not known to keep notes on this computer, so what must stay here is not sent to it. If it does, add --embedding-local.",
    innerData: (folder: string, outer: string) =>
      `Using the vault ${outer}. For the history and queue stored in ${folder}, add --vault "${folder}".`,
    undo: (id: string) => `To take it back: cognitive-razor undo ${id}`,
    generate: (path: string) =>
      `It is a Stub. To write its body: cognitive-razor generate "${path}"`,
  },

  questions: {
    yesNo: (byDefault: boolean): string => (byDefault ? "[Y/n]" : "[y/N]"),
    isLocal: (server: string) =>
      `Does the server at ${server} run its models on this computer, and pass nothing on?`,
    type: "Which type is it?",
    name: "Name",
    typeAndName: (phrase: string) => `The model's type and name for "${phrase}" need confirming.`,
    useExisting: (path: string) => `${path} already covers this. Use it instead of a new note?`,
    capture: (links: number, path: string) =>
      `Links in ${counted(links, "note")} would lead to the new note instead of ${path}. Go on?`,
    cancelAll: (tasks: number) => `Cancel ${counted(tasks, "task")}?`,
    replacePlugin: (name: string) =>
      `Another plugin ("${name}") is installed under the same id. Keep a copy of it and replace it?`,
    acceptHunk: "Accept this change?",
    acceptAll: "Write this?",
    leaveOut: "Leave out which? (numbers, or none)",
    children: "Write which? (numbers, or all)",
    overlap: "Which text should stay?",
    overlapChoices: {
      later: "Decide later",
      mine: "Mine, where they overlap",
      task: "The task's, with a copy of mine in the archive folder",
    },
  },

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
      `No provider is chosen, so ${model} runs on this computer. A model this small shows how things work, but gets facts wrong and writes English only. For notes worth keeping, see: cognitive-razor provider --help`,
  },

  review: {
    line: (line: number) => `line ${line}`,
    losses: "Left out of the result:",
    alsoChanges: (files: number) => `${counted(files, "other file")} will change with it.`,
  },
  preview: {
    noModel: "This uses no model, and sends nothing.",
    goesTo: (model: string, place: string) => `Goes to ${model} at ${place}`,
    thisComputer: "this computer",
    inFull: "Notes whose text is sent:",
    byName: "Notes that are named:",
    more: (count: number) => `and ${count} more, which --json lists`,
  },
  exists: "exists",
  leftOut: (reason: string, paths: string) => `Left out unless named (${reason}): ${paths}`,
  saved: (path: string) => `Saved as ${path}`,
  existing: (path: string) => `Already in the vault: ${path}`,
  dryRun: "Dry run: nothing was written.",
  nothingToDo: "Nothing to do.",
  queueEmpty: "The queue is empty.",
  queuePaused: (reason: string) => `The queue is paused. ${reason}`,
  concurrency: (tasks: number) => `Up to ${counted(tasks, "task")} at once.`,
  historyEmpty: "No task has finished yet.",
  installed: (folder: string) =>
    `Installed in ${folder}. In Obsidian, switch on Cognitive Razor under Settings > Community plugins.`,
  notInstalled: "Nothing was installed.",
  presets: (ids: readonly string[]) => `Presets: ${ids.join(", ")}`,
  localities: { local: "this computer", remote: "remote", unknown: "not known to be local" },
  builtInName: "built-in",
  inUse: (name: string) => `In use: ${name}`,
  keyFrom: (variable: string) => `The command line reads its key from ${variable}.`,
  connected: (model: string, milliseconds: number) =>
    `${model} gave a valid structured reply in ${milliseconds} ms.`,
  overridden: "overridden",
  status: {
    notes: (notes: number, nodes: number) => `${counted(notes, "note")}, ${nodes} of them typed`,
    queue: (tasks: number) => `${counted(tasks, "task")} in the queue`,
    stubs: "Stubs without a body",
    outOfSchema: "Notes that lack sections",
    faults: "Notes that need a look",
    held: "Held tasks",
    damagedFiles: "Damaged files that were set aside",
    more: (count: number) => `and ${count} more (see --json)`,
  },
};
