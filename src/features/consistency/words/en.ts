import type { Verdict } from "../../../core/queue/task-handler";
import type { CheckId, Origin, Warning } from "../report";
import { counted } from "../../../core/words/format";

/** Takes the note that the warning is about, if there is one. */
type ByWarning = Record<Exclude<Warning["kind"], "not-run">, (path: string) => string>;

export const consistency = {
  title: "Consistency check",
  note: "Note",
  origin: "Origin",
  summary: "Summary",
  verdict: "Verdict",
  actions: "Actions",
  noActions: "None.",
  localOnly:
    "CV-3 is local only: it reads the related notes named here, and says nothing of the rest of the vault.",
  origins: { update: "Update", integration: "Integration" } satisfies Record<Origin, string>,
  verdicts: { pass: "Pass", warn: "Warn", fail: "Fail" } satisfies Record<Verdict, string>,
  checks: {
    "CV-1": "Map entry",
    "CV-2": "Principles",
    "CV-3": "Related notes",
  } satisfies Record<CheckId, string>,
  agrees: (paths: readonly string[]) => `No conflict found with ${paths.join(", ")}.`,
  nothingToCompare: "Nothing to compare.",
  quoted: (path: string, quote: string) => `${path}: “${quote}”`,
  notRun: (problem: string) => `The check could not run. ${problem}`,
  warnings: {
    "no-map": () => "There is no map note.",
    "no-principles": () => "No principles are confirmed.",
    "no-related": () => "No related notes were given or found.",
    "not-listed": (path) => `The note is not listed in ${path}.`,
    withheld: (path) => `${path} was not read: your privacy settings keep it from this model.`,
    "too-long": (path) => `${path} was not read: the model's context has no room for it.`,
    unconfirmed: (path) =>
      `The model reported a conflict with ${path}, but its quotations are not in the notes.`,
    "old-conflict": (path) => `Text that this change leaves alone conflicts with ${path}.`,
  } satisfies ByWarning as ByWarning,
  remedies: {
    "no-map": () => "Create the map and principles notes, or silence this warning.",
    "no-principles": () => "Tick a principle in the principles note, or silence this warning.",
    "no-related": () => "Link the note to a parent or a related note.",
    "not-listed": (path) => `Add the note to ${path}.`,
    withheld: (path) => `Compare the note with ${path} yourself.`,
    "too-long": () => "Choose a model with a larger context for the check.",
    unconfirmed: (path) => `Compare the note with ${path} yourself, or try a stronger model.`,
    "old-conflict": (path) => `Settle the older conflict with ${path} in a change of its own.`,
  } satisfies ByWarning as ByWarning,
  retry: "Put that right, then check again.",
  fixes: {
    "CV-1": (quote: string, path: string) => `Correct the entry in ${path}, or change “${quote}”.`,
    "CV-2": (quote: string, path: string) =>
      `Change “${quote}”, or reword or untick the principle in ${path}.`,
    "CV-3": (quote: string, path: string) => `Change “${quote}”, or correct ${path}.`,
  } satisfies Record<CheckId, unknown>,

  rework: {
    conflict: (own: string, other: string) =>
      `Put this conflict right: “${own}” against “${other}”`,
    draft: "The last draft of the changed passages:",
  },
  alsoChecked: (model: string) =>
    `One more call, to ${model}, checks the result for consistency (two if it misquotes).`,

  contradictions: {
    title: "Contradictions",
    calls: (pairs: number) =>
      `Judging ${counted(pairs, "pair")} of similar notes takes a call each.`,
    found: (conflicts: number, judged: number) =>
      `${counted(conflicts, "contradiction")} in ${counted(judged, "judged pair")}.`,
    unjudged: (pairs: number) => `Not judged yet: ${counted(pairs, "pair")}.`,
    skipped: (pairs: number) =>
      `Left out, as private, unreadable or too long for the model: ${counted(pairs, "pair")}.`,
    unconfirmed: (a: string, b: string) =>
      `The model reported a conflict between ${a} and ${b}, but could not quote it.`,
  },

  ui: {
    checkOf: (name: string) => `Consistency of ${name}`,
    promise:
      "Compares the note with its entry in your map, your confirmed principles and related notes. No note is changed.",
    summary: "What changed (optional)",
    extraCall: "plus a consistency check",
    check: "Check",
    checking: "Checking…",
    again: "Check again",
    close: "Close",
    thisNote: "Check this note",
    findContradictions: "Find contradictions in the vault",
    pairing: "Pairing similar notes…",
    judge: "Judge the pairs",
    held: {
      warn: "Applying the changes accepts these warnings, and records them in the history.",
      fail: "This cannot be applied as it is. Fix the other note and check again, leave out the conflicting change, or ask for a new proposal.",
    },
    goBack: "Back to the revision",
    entrySummary: "One-line summary for the map",
    addToMap: "Add to map",
    added: "Added to the map",
    scaffold: "Set up map and principles",
    scaffolded: "Map and principles are ready to fill in",
    silence: "Never warn about this",
    silenced: "Silenced",
  },

  settings: {
    mapNote: {
      name: "Map note",
      desc: "Your index: list items of a link and a one-line summary, under any headings.",
    },
    principlesNote: {
      name: "Principles note",
      desc: "A list of what you hold to be true. Only ticked items count.",
    },
    scaffold: { name: "Missing notes", desc: "Creates whichever of these two does not exist." },
    create: "Create",
    checkChanges: {
      name: "Check revisions and merges",
      desc: "One more model call for each proposal, if there is anything to compare it with.",
    },
    checkNewNotes: {
      name: "Check new notes too",
      desc: "A new body that gets a warning or fails waits for your review.",
    },
    warnWhenUnset: { name: "Warn when there is no map or no principle" },
  },
};
