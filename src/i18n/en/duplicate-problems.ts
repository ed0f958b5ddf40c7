import { listOf } from "../../core/words/format";
import type { ProblemWording } from "../wording";

export const duplicateProblems = {
  "dedup-locked": ({ path, others }) =>
    `${path} is locked as a likely duplicate of ${listOf(others)}. Merge them, keep one or mark them as distinct, then try again.`,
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
  "embedding-cap": ({ dailyTokens }) =>
    `Today's cap of ${dailyTokens.toLocaleString("en")} embedding tokens is reached. The other notes are matched by their words until tomorrow, or until you raise the cap.`,
  "embeddings-withheld": () =>
    "A dry run or preview sends no note for embedding, so new and changed notes are matched by their words.",
  "embeddings-unconfirmed": ({ provider }) =>
    `The embedding model of "${provider}" has changed, and every note would be sent again. Switch its embeddings on again to see the cost and agree.`,
} satisfies Partial<ProblemWording>;
