import type { Difference, Loss } from "../../queue/task-handler";
import { clipped, listOf } from "../format";

const DIFFERENCES: Record<Difference, string> = {
  number: "a number",
  negation: "a negation",
  name: "a name",
  link: "a link",
  wording: "what they mention",
};

/** How both hosts speak of a change, of what a merge leaves out, and of an overlap. */
export const reviewTerms = {
  hunk: {
    shrinks: "Loses some of your text",
    changesCode: "Changes code or an address that it loads",
    moves: (below: string) => (below ? `Moves below "${clipped(below)}"` : "Moves to the top"),
    leftOut: "Left out",
    coveredBy: "Covered by",
    yours: "Yours",
    tasks: "The task's",
    absent: "(removed)",
  },
  /** Empty for a loss that is in no doubt. */
  doubtAbout({ coveredBy, differs = [] }: Loss): string {
    if (differs.length === 0) return "";
    if (coveredBy === undefined) return "Nothing covers it";
    return `They differ in ${differs.map((one) => DIFFERENCES[one]).join(", ")}`;
  },
  losses: {
    text: "Text",
    link: "Link",
    tag: "Tag",
    property: "Property",
    anchor: "Links to a heading or block that goes",
    unchecked: "Not redirected, so check it (a query, or a file that cannot be read)",
  } satisfies Record<Loss["kind"], string>,
  partlyUndone: "Partly undone",
  spared: (paths: readonly string[]) =>
    `In part: what you wrote or edited since stays in ${listOf(paths)}`,
};
