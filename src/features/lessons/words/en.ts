import type { Carrier, Grade } from "../candidate";
import type { ChangeReport } from "../deposit";
import type { Relation } from "../draft";
import type { CORRECTIONS } from "../incidents";
import { LESSON_WORDS } from "../lesson-note";
import { counted } from "../../../core/words/format";

type Named<Key extends string> = Record<Key, (name: string) => string>;

/** Lessons, in both hosts. */
export const lessons = {
  title: "Lessons",
  parts: {
    ...(LESSON_WORDS.en as Record<keyof typeof LESSON_WORDS.en, string>),
    tag: "Tag",
    title: "Title",
  },
  stages: { req: "Clarifying", plan: "Planning", work: "Working", review: "Reviewing" },
  carriers: {
    lesson: "Lesson",
    principle: "Principle",
    instruction: "Standing instruction",
    workflow: "Workflow",
    none: "Nothing lasting",
  } satisfies Record<Carrier, string>,
  benefits: {
    lesson: "It would guide the tasks that it fits.",
    principle: "The consistency check would hold notes to it.",
    instruction: "It would go into every writing prompt.",
    workflow: "The forge would design a command for it.",
    none: "Keeping it would change nothing.",
  } satisfies Record<Carrier, string>,
  grades: { high: "high", medium: "medium", low: "low" } satisfies Record<Grade, string>,
  coreParts: {
    decision: "decision",
    alternatives: "alternatives",
    signal: "signal",
    solution: "solution",
    verify: "way to verify",
  },
  complete: "Complete.",
  lacks: (parts: readonly string[]) => `Lacks: ${parts.join(", ")}.`,
  scores: (judgment: string, time: string, topics: string, abstraction: string) =>
    `Says how to judge: ${judgment}. Reusable over time: ${time}, across topics: ${topics}, in abstraction: ${abstraction}.`,
  inbox: {
    title: "Candidates",
    empty: "No candidates",
    emptyHint: "Your corrections, and EXP-CANDIDATE comments in notes, gather here.",
    reading: "Reading notes…",
    selectAll: "Select all",
    select: (decision: string) => `Select: ${decision}`,
    assess: "Assess with a model",
    deposit: (count: number) => `Deposit ${count}`,
    draft: "Draft the plan",
    draftEffect:
      "A model drafts each lesson and compares it with yours. You see the plan before anything is written.",
    ignore: "Ignore",
    ignoreEffect: (count: number) =>
      `This clears ${counted(count, "candidate")} for good. No note changes.`,
    ignored: (count: number) => `Cleared ${counted(count, "candidate")} for good.`,
    dropped: (count: number) => `${count} dropped, as saying nothing or only what was done`,
    waiting: (count: number) => `${counted(count, "lesson candidate")} to look at.`,
    show: "Show",
    forNote: (name: string) => `For ${name}`,
    library: (active: number, deprecated: number) =>
      `${counted(active, "active lesson")}, ${deprecated} deprecated`,
  },
  plan: {
    title: "Plan for your lessons",
    waiting: "A plan is waiting for you.",
    drafting: "Drafting…",
    open: "Open the plan",
    discard: "Discard",
    later: "Later",
    confirm: "Confirm",
    keepAs: "Keep as",
    inferred: "inferred",
    inferredHint: "The parts marked as inferred are the model's words, not yours. Check them.",
    relations: {
      duplicate: (name) => `Says much the same as ${name}`,
      contradicts: (name) => `Contradicts ${name}`,
    } as Named<Relation["kind"]>,
    resolutions: { merge: "Merge into it", replace: "Deprecate it", keep: "Keep both" },
    reportTitle: "What changed",
    changes: {
      added: (name) => `Added ${name}`,
      merged: (name) => `Merged into ${name}`,
      deprecated: (name) => `Deprecated ${name}`,
      principle: (name) => `Added a principle to ${name}`,
      instruction: (name) => `Added an instruction to ${name}`,
      workflow: (name) => `Sent to the forge: ${name}`,
      none: (name) => `Let go: ${name}`,
    } as Named<ChangeReport[number]["change"]>,
    undo: "Undo",
    done: "Done",
  },
  why: {
    questions: {
      undo: (name) => `Why did you undo ${name}?`,
      rejection: (name) => `Why did you reject that change to ${name}?`,
      type: (name) => `Why that type for ${name}?`,
      distinct: (name) => `Why are ${name} distinct?`,
    } as Partial<Named<string>> & Named<(typeof CORRECTIONS)[number]>,
    placeholder: "One line, if you like",
    answer: "Say why",
    skip: "Skip",
    never: "Stop asking why",
    kept: "Kept as a lesson candidate.",
  },
  commands: {
    open: "Open lesson candidates",
    remember: "Remember a lesson",
    rememberSelection: "Remember the selection as a lesson",
    insert: "Insert a lesson candidate",
    rebuild: "Rebuild the lesson index",
  },
  remember: {
    field: "What should be remembered?",
    example: "For enzymes, name the substrate before the mechanism",
    go: "Draft the lesson",
  },
  settings: {
    folder: {
      name: "Lesson folder",
      desc: "Each note here with a “When to load” section is a lesson.",
    },
    promptTokens: {
      name: "Tokens for lessons",
      desc: "The most that lessons add to one prompt. 0 sends none.",
    },
    askWhy: {
      name: "Ask why",
      desc: "After an undo, a rejected change, another type or a ruling of distinct.",
    },
    fromTasks: {
      name: "Candidates from tasks",
      desc: "After a merge, a corrected claim or a resolved contradiction. It costs nothing.",
    },
    expected: "Enter a whole number.",
  },
};
