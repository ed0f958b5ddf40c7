import { wordingOf } from "../../../core/ports/problem";
import { shellWord } from "../../../core/ports/shell-word";
import { hasNearlySameWords, type Reason } from "../../../core/similarity/reasons";
import { counted, listOf } from "../../../core/words/format";

function reason(why: Reason): string {
  switch (why.kind) {
    case "same-name":
      return "same name";
    case "alias":
      return `both go by "${why.name}"`;
    case "same-stem":
      return `both named "${why.name}", give or take a qualifier`;
    case "acronym":
      return `${why.acronym} stands for ${why.name}`;
    case "similar-name":
      return "similar names";
    case "same-text":
      return "same text";
    case "shared-words":
      if (hasNearlySameWords(why)) return "nearly the same words";
      return why.words.length > 0 ? `shared words: ${why.words.join(", ")}` : "shared words";
    case "meaning":
      return "close in meaning";
  }
}

export const en = {
  notScanned: "Find notes that cover the same concept. This needs no model and sends nothing.",
  scanned: (notes: number) => `${counted(notes, "note")} scanned`,
  skipped: (notes: number) => `${counted(notes, "note")} could not be read`,
  scan: "Scan for duplicates",
  stop: "Stop scanning",
  none: "No duplicates. One concept, one note.",
  likely: "Likely",
  likelyHint: "Models cannot write to these until you decide.",
  possible: "Possible",
  similar: (name: string) => `Similar to ${name}`,
  noneSimilar: "No note is like it.",
  compare: "Compare",
  compareWith: "Compare with another note",
  select: (names: string) => `Select ${names}`,
  selectAll: "Select all",
  markSelected: (count: number) => `Mark ${count} as distinct`,
  rulings: "Marked as distinct",
  forget: "Take back",
  folderRule: (a: string, b: string) => `Notes in ${a} never duplicate notes in ${b}`,
  dialog: {
    title: "Resolve duplicates",
    keepWhich: "Which note stays?",
    suggested: "Suggested",
    backlinks: (count: number) => counted(count, "backlink"),
    empty: "This note has no text.",
    outcome: (name: string, files: number) =>
      `${name} stays, and the rest move to the archive. Links in ${counted(files, "file")} are redirected. You can undo it.`,
    weighing: "Working out what would change…",
    changed: "The notes have changed, so nothing was done. Look again before you confirm.",
    losses: "With keep, these need your attention:",
    leftOut: (count: number) =>
      `With keep, ${counted(count, "sentence")} would be only in the archive`,
    merge: "Merge",
    keep: "Keep only this one",
    distinct: "Not duplicates",
    merging: "The merge is being written. You will review it before anything changes.",
    kept: (name: string) => `Kept ${name}.`,
  },
  held: {
    title: (name: string) => `${name} repeats a note`,
    intro:
      "The new body is saved, and not yet written. A merge adds what the existing note lacks, after your review. Writing it anyway marks the two as distinct.",
    unwritten: "New, and not yet written",
    question: "What is to become of it?",
    mergeInto: (name: string) => `Merge into ${name}`,
    write: "Write anyway",
    discard: "Discard",
    later: "Decide later",
    discarded: "The body was discarded.",
  },
  tab: "Duplicates",
  seeDuplicates: "See the duplicates",
  concern: "Likely duplicates",
  /** Why two notes matched. */
  reasons: (reasons: readonly Reason[]): string => reasons.map(reason).join("; "),
  stages: { reading: "Reading notes", embedding: "Embedding notes", matching: "Matching notes" },

  settings: {
    heading: "Duplicates",
    threshold: {
      name: "Threshold",
      desc: "Notes that score this or more are locked as duplicates. Lower finds more.",
    },
    expected: (least: number) => `Enter a number from ${least} to 1.`,
    templateFolders: {
      name: "Template folders",
      desc: "One to a line. Folders with these names are not scanned or adopted, wherever they are.",
    },
  },
  terminal: {
    distinctWhat: "Name two or more notes, or two folders with --folders, or give --all or --list.",
    summary: (notes: number, clusters: number, pairs: number) =>
      `${counted(notes, "note")} scanned: ${counted(clusters, "locked cluster")}, ${counted(pairs, "possible pair")}.`,
    howToResolve:
      "Resolve with: cognitive-razor merge KEEP OTHER, keep KEEP OTHER, or distinct A B",
    nowLocked: (paths: readonly string[]) =>
      `Likely duplicates, locked until you resolve them: ${paths.join(", ")}`,
    survivor: "suggested to keep",
    more: (count: number) => `and ${count} more (see --json)`,
    clusters: "Locked duplicates",
  },

  commands: {
    duplicates: {
      about: "find duplicates; given notes, show them side by side",
      threshold: "the score from which pairs are likely, and locked",
    },
    similar: { about: "list the notes most like one", limit: "how many to list" },
    merge: {
      about: "merge notes into the first, after a review",
      text: "take the new body from this file, with no model; new embeds, comments and queries in it stay text",
    },
    decide: {
      about:
        "answer for a new body that repeats a note: merge it into that note, write it or discard it",
    },
    keep: { about: "keep the first note, archive the others and redirect their links" },
    distinct: {
      about: "rule that notes are not duplicates",
      folders: "the two names are folders: no note of one duplicates a note of the other",
      all: "every open cluster",
      list: "list the rulings",
      forget: "take the ruling back",
    },
  },
  actions: {
    "find-duplicates": { title: "Find duplicates" },
    "similar-notes": { title: "Show similar notes" },
    "resolve-duplicate": { title: "Resolve duplicate", short: "Resolve" },
  },
  tasks: {
    DedupResolution: "Merge",
    TextMerge: "Merge from text",
    DedupKeep: "Keep one",
    DistinctRuling: "Mark as distinct",
    forgetRuling: "Unmark as distinct",
  },
  prompts: { merge: "Merge duplicates" },
  problems: wordingOf({
    "dedup-locked": ({ path, others }) =>
      `${path} is locked as a likely duplicate of ${listOf(others)}. Merge them, keep one or mark them as distinct, then try again.`,
    "duplicate-gone": () =>
      "The note that this body repeats has been moved or deleted. Choose to write it anyway, and it is compared again first.",
    "too-few-notes": () => "That takes at least two different notes.",
    "same-note": ({ path }) =>
      `These are two names for one note, ${path}, as a symbolic link and its target are. Choose two different notes.`,
    "symlinked-note": ({ path, link }) =>
      `${link} is a symbolic link to ${path}, and would lead nowhere once that is archived, so nothing was changed. Keep ${path} instead, or remove the symbolic link, then try again.`,
    "changed-since-review": () =>
      "One of the notes changed after the merge was proposed, so nothing was written. Retry to get a new proposal.",
    "link-not-redirectable": ({ path, link }) =>
      `The link "${link}" in ${path} cannot be made to reach the kept note, so nothing was changed. Give that note a name without # ^ [ ] or |, or edit the link, then try again.`,
    "ruling-not-found": () => "These were not marked as distinct.",
  }),
  hints: wordingOf({
    "dedup-locked": ({ path }) => `To see them: cognitive-razor duplicates ${shellWord(path)}`,
  }),
};
