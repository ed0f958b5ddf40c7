import type { ProblemWording } from "../wording";

export const consistencyProblems = {
  "summary-too-long": ({ limit }) =>
    `The update summary is longer than ${limit} characters. Shorten it: the check reads the note itself.`,
  "no-map-note": ({ name }) =>
    `The map note "${name}" does not exist. Create the map and principles notes, or name your own in the settings.`,
} satisfies Partial<ProblemWording>;
