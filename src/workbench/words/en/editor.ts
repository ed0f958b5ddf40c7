import { counted, listOf } from "../../../core/words/format";

export const editor = {
  pickers: {
    note: "Choose a note",
    source: "Choose a note or PDF",
    folder: "Choose a folder",
    action: "Choose an action",
  },

  badge: {
    actions: "Concept actions…",
    more: "More actions",
    locked: "Locked: likely duplicate",
    excluded: "Never sent",
    copied: "Shares its ID with",
    missing: (count: number) => `${counted(count, "section")} missing`,
    retry: "Retry",
    resume: "Resume",
    cancel: "Cancel task",
    dismiss: "Dismiss",
  },
  notices: {
    held: (names: readonly string[]) => `Changes to ${listOf(names)} wait for your decision.`,
    failed: (names: readonly string[], why: string) => `Could not finish ${listOf(names)}. ${why}`,
    interrupted: (count: number) =>
      `${counted(count, "task")} stopped when the app or the plugin closed.`,
    queuedWhilePaused: "Queued. It starts when you resume the queue.",
    noActions: "No action applies to this note just now.",
    review: "Review",
    open: "Open",
    show: "Show",
  },

  form: {
    cancel: "Cancel",
    guidance: "Guidance (optional)",
    guidanceExample: "For example: write for a first-year student",
  },

  diff: {
    removed: "Removed",
    added: "Added",
    blank: "(blank line)",
    top: "Top of the note",
    line: (line: number) => `line ${line}`,
    created: "New",
    deleted: "Deleted",
    changed: "Changed",
    showRest: "Show more of this text",
    nothing: "No file changes.",
  },
  review: {
    title: (name: string) => `Review changes to ${name}`,
    unticked: (count: number) =>
      `${counted(count, "change")} would lose some of your text, or alter a fact or your code, so accepting ${count === 1 ? "it" : "them"} is left to you.`,
    doubtful: (count: number) =>
      `The result may lose the sense of ${counted(count, "passage")}. The archive keeps the text that goes.`,
    covered: (count: number) => `${counted(count, "item")} to look over`,
    returnsToDraft: "This note is an Evergreen. A model's change returns it to Draft.",
    tally: (accepted: number, all: number) => `${accepted} of ${all} accepted`,
    all: "Accept all",
    none: "Accept none",
    keys: "↑ ↓ move · Space accepts · Enter applies",
    otherPaths: (count: number) => `${counted(count, "other file")} will change with it`,
    later: "Decide later",
    reject: "Reject all",
    apply: (count: number) => `Apply ${counted(count, "change")}`,
    applyWhole: "Apply",
  },
  overlap: {
    title: (name: string) => `Choose which text stays in ${name}`,
    safe: "None of your text is discarded, whichever you choose, and the result can be undone.",
    planned: "All that the task would change",
    mine: "Keep my text",
    mineDetail: "Where the two overlap, yours stays. The task's other changes are made.",
    theirs: "Use the task's text",
    theirsDetail: (folder: string) => `A copy of your version is saved in ${folder} first.`,
  },
};
