import { listOf } from "../../../core/words/format";

export const en = {
  commands: {
    history: {
      about: "list finished tasks, or show one task or group with its changes",
      limit: "how many to list",
    },
    undo: {
      about: "take back a task or a group",
      task: "the id of a task or a group",
      last: "your last action, with all its tasks",
      all: "every task that can be undone, newest first",
    },
    redo: { about: "take back the latest undo" },
    explain: {
      about: "what a task or group did, why, and what it cost",
      level: "0 for key decisions, 1 for steps, 2 for all events",
    },
    export: {
      about: "write a task's or group's reports, or check an export",
      out: "where to put the folder (default: exports, in the plugin's folder)",
      check: "find the altered files of an exported folder",
    },
    compare: { about: "how two tasks or groups differ" },
  },
  actions: {
    undo: { title: "Undo last task" },
    redo: { title: "Redo last undone task" },
  },
  empty: "No task has finished yet.",
  undoWhat: "Name one task or group, or give --last or --all.",
  exportWhat: "Name a task to export, or a folder with --check.",
  undone: (names: readonly string[]) => `Undid the last change to ${listOf(names)}.`,
  redone: (names: readonly string[]) => `Restored the change to ${listOf(names)}.`,
};
