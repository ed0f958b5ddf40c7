import type { NodeState } from "../../core/notes/node-types";

declare module "../../core/ports/problem" {
  interface ProblemKinds {
    /** The new note's own file exists, perhaps in another letter case. */
    "name-taken": { path: string };
    /** A note in another folder has the name, and the user has not agreed to a second. */
    "name-in-use": { path: string };
    /** The model gave the concept an alias that is this note's name. */
    "known-by-alias": { name: string; path: string };
    /** `silent` are the headings of the sections that it lacks because its sources said nothing on them. */
    "not-a-stub": { path: string; state: NodeState; silent?: string[] };
    "nothing-to-revise": { path: string };
    "section-not-found": { path: string; section: string; sections: string[] };
    /** Only a model could tell its type, and the note may not go to that model. */
    "type-needed": { path: string };
    /** A note that a task was to write from is deleted, or was renamed and cannot be followed. */
    "source-gone": { path: string };
    "source-empty": { path: string };
    /** The sources of the Stub at `path` say nothing of its concept. */
    "sources-silent": { path: string };
    /** The model can only choose sentences, and the sources have none on the concept that stands alone. */
    "nothing-to-excerpt": { name: string };
    /** A link in the `sources` of the note at `path` reaches no note, or could mean any of `choices`. */
    "source-unclear": { path: string; link: string; choices: string[] };
    "type-changed": { path: string };
    "illegal-transition": { path: string; from: NodeState; to: NodeState };
  }
}
