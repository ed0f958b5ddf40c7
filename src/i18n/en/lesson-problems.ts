import type { ProblemWording } from "../wording";
import { lessons } from "../../features/lessons/words/en";

const partNames: Partial<Record<string, string>> = lessons.parts;

export const lessonProblems = {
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
  "lesson-incomplete": ({ title, parts }) =>
    `"${title}" was not written, because it lacks: ${parts.map((part) => partNames[part] ?? part).join(", ")}. Fill that in, or leave the lesson out.`,
  "no-candidates": () => "There is nothing to deposit. Choose at least one candidate.",
  "no-lesson-plan": () => "No plan is waiting. Deposit some candidates first.",
  "no-correction": () =>
    "No correction is waiting for a reason. To keep a judgment anyway, use Remember.",
} satisfies Partial<ProblemWording>;
