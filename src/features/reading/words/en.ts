import { counted } from "../../../core/words/format";
import { intakeEn } from "../intake/words-en";

const ACTIONS = {
  create: "New note",
  extend: "Add to",
  covered: "Said already in",
  source: "Is the source",
  withheld: "Left alone, as it may not be sent",
  queued: "Already in the queue",
  makesLocal: "Make local-only, like the source, and add to",
  nearName: "If it is the same concept, add to",
  locked: "Left alone, as it is locked as a duplicate",
};

export const en = {
  ...intakeEn,
  picker: {
    address: "Web address",
    about:
      "Or choose a PDF, note, text or HTML file of the vault. To read a file from elsewhere, drop it on the console.",
    file: "Choose a file…",
    folder: "Choose a folder…",
    fetch: "Fetch the page",
  },
  dialog: {
    title: "Read into the vault",
    extracting: "Extracting the text…",
    planning: "Looking for the concepts' notes…",
    needsModel: "Reading needs a model.",
    skipped: (count: number) => `${counted(count, "file")} will be left out:`,
    facts: (pages: number, savedAs: string | null) =>
      [pages && `${counted(pages, "page")} of text`, savedAs && `to be saved as ${savedAs}`]
        .filter(Boolean)
        .join(" · "),
    nothingWrittenYet:
      "You then get a list of concepts. Nothing is written until you choose from it.",
    read: "Read",
    compare: "Compare with my notes",
    reading: (done: number, total: number) =>
      total > 1 ? `Read ${done} of ${total} parts` : "Reading…",
    inBackground: "Go on in the background",
    planReady: (label: string) => `${label} has been read.`,
    showPlan: "Choose its concepts…",
  },
  plan: {
    heading: (count: number, titles: readonly string[]) =>
      `${counted(count, "concept")} in ${titles.length === 1 ? titles.join("") : counted(titles.length, "source")}`,
    action: (action: keyof typeof ACTIONS) => ACTIONS[action],
    nameOf: (name: string) => `Name for ${name}`,
    typeOf: (name: string) => `Type of ${name}`,
    tickAll: "Tick all",
    tickNone: "Tick none",
    noConcepts: "No concept was found, so there is nothing to write.",
    nothingNew: "Nothing new has been found since this was read.",
    write: (created: number, extended: number) =>
      [
        created > 0 && `Write ${counted(created, "note")}`,
        extended > 0 && `${created > 0 ? "add" : "Add"} to ${counted(extended, "note")}`,
      ]
        .filter(Boolean)
        .join(", ") || "Write the source's note",
  },
  settings: {
    heading: "Reading",
    folder: {
      name: "Folder for notes about sources",
      desc: "Each source that you read gets one note there, with its gist and links to its concepts.",
    },
  },
  cli: {
    extracting: "Extracting text",
    whichToWrite: "Which concepts should be written?",
    whatNext: "What next?",
    steps: {
      write: "Write the ticked ones",
      tick: "Choose which to write",
      rename: "Rename one",
      retype: "Change a type",
    },
    questions: {
      tick: "Their numbers, such as 1,3,4:",
      rename: "Its number and its new name, such as 3=Light microscope:",
      retype: "Its number and its type, such as 3=Mechanism:",
    },
    notAPair: (typed: string) =>
      `“${typed}” needs a concept, “=” and a value, as in “Prion=Prion protein”.`,
    noSuchConcept: (typed: string) =>
      `The plan has no concept “${typed}”. Give --list to see those that it has, at no further cost.`,
    notWhole:
      "Not all of the text has been read, so nothing was written. Run the command again: it pays only for the rest.",
    left: (count: number) =>
      `Not written: ${counted(count, "concept")}. --list shows them, and --limit or --only writes them.`,
  },

  commands: {
    read: {
      about: "turn a PDF, a note, a web page or a folder of them into cited notes",
      extract: "only show the text as it is extracted; uses no model",
      list: "stop at the plan, and write nothing",
      limit: "take only this many of the most important concepts",
      only: "take only this concept",
      rename: "give a concept another name",
      retype: "give a concept another type",
      language: "the language of the new notes, such as de, or input for the source's own",
      noContext: "do not compare the concepts with your notes for the plan",
      without: "do not compare them with this note",
    },
  },
  actions: {
    read: { title: "Read a paper or web page into the vault" },
    "read-files": { title: "Read into the vault" },
    "read-note": { title: "Read into the vault" },
  },
  tasks: {
    SourceReading: "Read source",
    SourceSaving: "Save source",
    ReadingNotes: "Begin notes from source",
    SourceExtension: "Add from source",
  },
  prompts: {
    reading: "List a source's concepts",
    "reading-comparison": "Compare a source with notes",
    extension: "Add to a note from a source",
  },
};
