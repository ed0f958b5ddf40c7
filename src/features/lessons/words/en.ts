import { wordingOf } from "../../../core/ports/problem";
import { counted } from "../../../core/words/format";
import type { CandidateContent, Carrier, Grade } from "../candidate";
import type { ChangeReport } from "../deposit-task";
import type { Relation } from "../draft";
import type { CORRECTIONS, Incident } from "../incidents";

type Named<Key extends string> = Record<Key, (name: string) => string>;

/** A lesson's note has these as its headings, and is read by them in either language. */
const parts = {
  whenToLoad: "When to load",
  symptom: "Symptom",
  rootCause: "Root cause",
  fix: "Fix",
  verify: "How to verify",
  pointers: "Pointers",
  shape: "Decision Shape",
  decision: "Decision being made",
  rejected: "Rejected alternative",
  signal: "Discriminating signal",
  capsule: "Judgment Capsule",
  usedToThink: "I used to think",
  nowBelieve: "Now I believe",
  decisiveVariable: "Because the decisive variable is",
  tag: "Tag",
  title: "Title",
};

const partName = (key: string): string => (parts as Partial<Record<string, string>>)[key] ?? key;

const planFlags = { as: "keep them as this, whatever is recommended", plan: "stop at the plan" };

export const en = {
  title: "Lessons",
  parts,
  colon: ": ",
  index: { active: "Active", deprecated: "Deprecated" },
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
      "A model assesses and drafts each lesson, and compares it with yours. You see the plan before anything is written.",
    ignore: "Ignore",
    ignoreEffect: (count: number) =>
      `This clears ${counted(count, "candidate")} for good. No note changes.`,
    ignored: (count: number) => `Cleared ${counted(count, "candidate")} for good.`,
    dropped: (count: number) => `${count} dropped, as saying nothing or only what was done`,
    waiting: (count: number) => `${counted(count, "lesson candidate")} to look at.`,
    show: "Show",
    forNote: (name: string) => `For ${name}`,
    narrow: (count: number) =>
      `${counted(count, "lesson")} may miss notes that use other words for the subject.`,
    library: (active: number, deprecated: number) =>
      `${counted(active, "active lesson")}, ${deprecated} deprecated`,
  },
  plan: {
    title: "Plan for your lessons",
    leftOut: "left out",
    waiting: "A plan is waiting for you.",
    drafting: "Drafting…",
    open: "Open the plan",
    discard: "Discard",
    later: "Later",
    confirm: "Confirm",
    assessed: (carrier: string, reason: string) => `Recommended: ${carrier}. ${reason}`,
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
    lessons: {
      about: "list the candidates for lessons; calls no model",
      dropped: "also list those that the first stage dropped",
    },
    "lessons review": { about: "have a model assess the candidates" },
    "lessons deposit": {
      about: "draft lessons from candidates, such as 1,3 or all, and write them once confirmed",
      ...planFlags,
    },
    "lessons confirm": { about: "write the plan that is waiting" },
    "lessons discard": { about: "discard the plan that is waiting" },
    "lessons ignore": { about: "clear candidates for good (default: all)" },
    "lessons why": { about: "give the reason for your latest correction" },
    "lessons list": { about: "list the lessons, or those that fit a note" },
    "lessons index": { about: "rebuild INDEX.md from the lessons" },
    "lessons widen": { about: "add other words for its subject to each lesson that has few" },
    remember: {
      about: "turn one sentence into a lesson",
      from: "the note that it comes from",
      ...planFlags,
    },
  },
  terminal: {
    noSuch: (count: number) =>
      `Choose numbers from 1 to ${count}, or all. To see them: cognitive-razor lessons`,
    next: "Next: cognitive-razor lessons review, lessons deposit 1,3|all, or lessons ignore",
    toConfirm: "To write it: cognitive-razor lessons confirm",
    discarded: (count: number) => `Discarded ${counted(count, "draft")}.`,
    toWiden: "To add those words: cognitive-razor lessons widen",
    toExplain: 'To say why: cognitive-razor lessons why "…"',
    toList: "To see them: cognitive-razor lessons",
    question: "Write this plan?",
    choices: { write: "Write it", adjust: "Adjust it first", later: "Not now" },
    include: (title: string) => `Keep “${title}”?`,
    reword: "Reword its parts?",
    deprecated: "deprecated",
  },
  actions: {
    "open-lessons": { title: "Open lesson candidates" },
    remember: { title: "Remember a lesson" },
    "remember-selection": { title: "Remember the selection as a lesson" },
    "insert-lesson-candidate": { title: "Insert a lesson candidate" },
    "rebuild-lesson-index": { title: "Rebuild the lesson index" },
    "widen-lessons": { title: "Widen lessons with synonyms" },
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
      expected: "Enter a whole number.",
    },
    askWhy: {
      name: "Ask why",
      desc: "After an undo, a rejected change, another type or a ruling of distinct.",
    },
    fromTasks: {
      name: "Candidates from tasks",
      desc: "After a merge, a corrected claim or a resolved contradiction. It costs nothing.",
    },
  },
  tasks: {
    LessonReview: "Assess candidate",
    LessonPlan: "Draft lessons",
    LessonDeposit: "Save lessons",
    LessonWiden: "Widen lessons",
    indexLessons: "Rebuild lesson index",
  },
  prompts: {
    lessonReview: "Assess a lesson candidate",
    lessonDraft: "Draft a lesson",
    lessonScreen: "Screen lessons for conflicts",
    lessonConflict: "Compare lessons",
    lessonWiden: "Find other words for a lesson's subject",
  },
  problems: wordingOf({
    "candidate-malformed": ({ path, line, fault, detail }) =>
      `${path}, line ${line}: ${
        {
          unclosed: "the candidate comment is never closed. End it with -->.",
          json: `the candidate comment is not JSON (${detail}). Check its commas, and that its quotation marks are straight.`,
          field:
            detail === "stage"
              ? 'the candidate needs a "stage": req, plan, work or review.'
              : `the candidate's "${detail}" must be text, or a list of texts for alternatives and pointers.`,
          "too-long": `the candidate comment has more than ${detail} characters. Shorten it.`,
        }[fault]
      }`,
    "lesson-private": ({ path }) =>
      `This was learned from ${path}, which not every model may see. Keep it as a lesson, which stays as private, or take that note out of its pointers.`,
    "lesson-incomplete": ({ title, parts: lacking }) =>
      `"${title}" was not written, because it lacks: ${lacking.map(partName).join(", ")}. Fill that in, or leave the lesson out.`,
    "no-candidates": () => "There is nothing to deposit. Choose at least one candidate.",
    "no-narrow-lessons": () =>
      "There is nothing to widen. Each lesson that this model may see is for any note, or already names its subject in many ways.",
    "no-lesson-plan": () => "No plan is waiting. Deposit some candidates first.",
    "no-correction": () =>
      "No correction is waiting for a reason. To keep a judgment anyway, use Remember.",
    "carrier-unavailable": () => "This version cannot keep it in that form. Keep it as a lesson.",
  }),
  /** An incident as the parts of a candidate. */
  // prettier-ignore
  incidents: {
    undo: ({ subject, before }) => ({ trigger: `Writing about ${subject}`, decision: `Take back what a model wrote in ${subject}`, alternatives: `Keep it: ${before}` }),
    rejection: ({ subject, before, after }) => ({ trigger: `Revising ${subject}`, decision: `Reject a proposed change to ${subject}`, alternatives: `The proposal: ${before}`, solution: after && `Keep: ${after}` }),
    type: ({ subject, before, after }) => ({ trigger: `Choosing the type of ${subject}`, decision: `${subject} is of the type ${after}`, alternatives: before, solution: `Give it the type ${after}` }),
    distinct: ({ subject }) => ({ trigger: `${subject} look like duplicates`, decision: `${subject} are different concepts`, alternatives: "Merge them", solution: "Keep them apart" }),
    refuted: ({ subject, before, after, evidence }) => ({ trigger: `Writing about ${subject}`, decision: `Correct a refuted claim in ${subject}`, alternatives: before, signal: `A source says: ${evidence}`, solution: after, verify: `Check the facts of ${subject} again` }),
    contradiction: ({ subject, before, after, evidence }) => ({ trigger: `Revising ${subject}`, decision: `Give up a statement in ${subject} that contradicts another note`, alternatives: before, signal: `The other note says: ${evidence}`, solution: after, verify: `Check the consistency of ${subject} again` }),
    merge: ({ subject, before }) => ({ trigger: `Notes on ${subject} and ${before}`, decision: `${before} and ${subject} are one concept`, alternatives: "Keep them as separate notes", solution: `Write about it under the name ${subject}`, verify: "A scan for duplicates no longer pairs them" }),
  } as Record<Incident["kind"], (incident: Incident) => Partial<Record<keyof CandidateContent, string>>>,
};
