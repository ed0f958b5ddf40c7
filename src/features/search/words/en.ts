import { wordingOf } from "../../../core/ports/problem";
import { counted } from "../../../core/words/format";

export const en = {
  page: (page: number) => `page ${page}`,
  box: { inFolder: "In", chooseFolder: "Look in one folder" },
  search: {
    mode: "Search",
    label: "Search for",
    placeholder: "Words, or a whole question",
    byMeaning: "By meaning too",
    working: "Reading your notes…",
    found: (count: number) => `${counted(count, "note")} found`,
    nothing: "No note matches.",
    skipped: (count: number) => `${counted(count, "file")} could not be searched`,
  },
  ask: {
    mode: "Ask",
    label: "Question",
    placeholder: "A question for your notes",
    confirm: "Ask",
    working: "Reading the passages…",
    needsModel: "An answer needs a model. Without one, you get the passages that match best.",
    closest: "The closest passages",
  },
  answer: {
    silent: "Your notes do not say.",
    drafts: (names: string) =>
      `What a model wrote without a citation is no source until you make its note an Evergreen, so these were not read: ${names}.`,
    partial: "Your notes answer only part of this.",
    unconfirmed:
      "The model's answer is not shown, because none of its quotations is in your notes.",
    leftOut: (count: number) =>
      `Left out, for lack of a quotation from your notes: ${counted(count, "statement")}.`,
    source: (number: number, name: string) => `Source ${number}: ${name}`,
    save: "Save as a note",
    saved: "Open the saved note",
    undo: "Undo saving",
    makeConcept: "Make a concept…",
  },
  settings: {
    heading: "Answers",
    folder: {
      name: "Folder of saved answers",
      desc: "A saved answer is no source for later ones.",
    },
  },
  cli: {
    queryOrFile: "Give either a query or --each FILE.",
    indexing: "Indexing notes",
    moreSkipped: (count: number) => `Nor were ${count} more. With --json, search lists them all.`,
    skipped: (reason: string) => `Not searched: ${reason}`,
    chooseModel:
      "To get an answer, add a provider (cognitive-razor provider add), or name one with --base-url and --model.",
    consulted: (paths: string) => `The closest were: ${paths}`,
    toSave: (taskId: string) => `To save it as a note: cognitive-razor answer ${taskId} --save`,
    notSaved: "There is no answer, so no note was saved.",
  },

  commands: {
    search: {
      about: "find the best notes, each with its best passage; uses no model",
      limit: "how many notes",
      in: "look only in this folder",
      each: "search for each line of this file",
    },
    ask: {
      about: "answer a question from your notes, with a quotation for each statement",
      in: "use only the notes in this folder",
      without: "send no passage of this note",
      save: "also save the answer as a note",
    },
    answer: {
      about: "show the answer of an earlier question again, at no cost",
      save: "save it as a note",
    },
  },
  actions: {
    "search-notes": { title: "Search your notes by passage" },
    "ask-notes": { title: "Ask your notes" },
  },
  tasks: { Answer: "Answer a question", AnswerNote: "Save answer" },
  prompts: { answer: "Answer a question from passages" },
  problems: wordingOf({
    "no-notes-in-folder": ({ folder }) =>
      `The vault has no folder “${folder}” with notes in it. Check its spelling.`,
    "folder-not-searched": ({ folder }) =>
      `“${folder}” is excluded, here or in Obsidian's settings, so it is never searched. Choose another folder, or lift the exclusion.`,
    "not-an-answer": ({ taskId }) =>
      `${taskId} is not a question that has been answered. The history lists those that have.`,
    "answer-outdated": ({ path }) =>
      `The answer drew on ${path}, which has since been moved or deleted. Ask again, and save that answer.`,
    "answer-withheld": () =>
      "This answer is not shown: a note that it drew on is now excluded, or has moved and may be. Ask again, or lift the exclusion.",
    "nothing-to-save": ({ taskId }) =>
      `${taskId} found no answer in your notes, so there is nothing to save.`,
  }),
};
