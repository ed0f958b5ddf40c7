import type { Outcome } from "../contract";
import type { RunReason } from "../run/run";
import type { SHIPPED } from "../workflow-library";
import { grouped } from "../../../core/expression/figures";
import { counted } from "../../../core/words/format";

/** Workflows and the forge, in both hosts. */
export const forge = {
  title: "Workflows",
  shipped: {
    summary: "Add a checked summary",
    "study-questions": "Add study questions",
    "claims-to-theories": "Propose theories from claims",
  } satisfies Record<keyof typeof SHIPPED, string>,
  outcomes: {
    success: "Succeeded",
    failure: "Failed",
    escalate: "Needs you",
    clarify: "Has a question",
  } satisfies Record<Outcome, string>,
  reasons: {
    end: "It reached its end.",
    condition: "One of its stop conditions held.",
    question: "It cannot go on without an answer.",
    "retries-exhausted": "It used all its retries without passing its own check.",
    "no-route": "No edge matched the answer. Add one to the workflow.",
    "token-budget": "It ran out of tokens. Raise the workflow's budget, or run it on a selection.",
    "step-budget":
      "A step had too few tokens for this note. Raise its budget, or run it on a selection.",
    "tool-budget": "It ran out of tool calls. Raise the workflow's budget.",
    "turn-budget": "It ran out of turns. Raise the workflow's budget.",
    timeout: "It ran out of time. Raise the workflow's timeout_s.",
    "unusable-reply": "The model gave no usable reply. Try a stronger one.",
    "not-granted": "A step wanted a tool that it was not granted.",
  } satisfies Record<RunReason, string>,
  used: (path: readonly string[], tokens: number) =>
    `${path.join(" → ")} · ${counted(tokens, "token")}`,
  progress: (iteration: number, most: number, spent: number, limit: number) =>
    `Iteration ${iteration} of ${most} · ${grouped(spent)} of ${counted(limit, "token")}`,
  nothingMade: "The forge's budget ran out before it had a design. Raise it, and try again.",
  picture: (steps: readonly string[]) => `The workflow: ${steps.join("; ")}`,
  ui: {
    forge: "Forge a workflow",
    job: "Describe a job for one note",
    example:
      "For each paper note, extract its claims, check them against my sources, and propose Theory notes; at most 20,000 tokens a note.",
    samples: "Notes to rehearse on",
    addSample: "Add a note",
    removeSample: (name: string) => `Remove ${name}`,
    limits: (tokens: number, iterations: number) =>
      `Rehearsals change no note. It stops at ${counted(tokens, "token")} or ${counted(iterations, "iteration")}.`,
    start: "Forge",
    latest: "Latest forge",
    saved: "Saved",
    open: "Open its note",
    copy: "Save a copy to edit",
    run: "Run",
    runIt: (name: string) => `Run workflow: ${name}`,
    runOnFolder: "Run a workflow on a folder",
    choose: "Choose a workflow",
    on: (count: number, name: string) =>
      count === 1 ? `On ${name}.` : `On ${counted(count, "note")}.`,
    onSelection: (name: string) => `On the selection in ${name}.`,
    reviewed: "You review whatever it proposes before anything is written.",
    rejected: "Fails its audit",
    runs: "Recent runs",
    answer: "Your answer",
    replay: "Replay",
    rules: (count: number) => counted(count, "design rule"),
    forget: (rule: string) => `Forget: ${rule}`,
    ended: (name: string, outcome: string) => `${name}: ${outcome}`,
    forged: "The forge has finished.",
    show: "Show",
  },
  settings: {
    folder: { name: "Workflow folder", desc: "Each workflow here becomes a command." },
    outputFolder: {
      name: "Folder for proposed notes",
      desc: "Typed notes go to their type's folder instead.",
    },
    tokens: { name: "Tokens for one forge", desc: "Rehearsals included." },
    iterations: {
      name: "Iterations for one forge",
      desc: "Each rejection and each revision is one.",
    },
    patience: {
      name: "Rounds without progress",
      desc: "After this many it changes strategy, and after as many again it stops.",
    },
    expected: "Enter a whole number, 1 or more.",
  },
};
