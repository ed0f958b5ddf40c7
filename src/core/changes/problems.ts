import type { NoFacts } from "../ports/problem";

declare module "../ports/problem" {
  interface ProblemKinds {
    /** The user's newer text and a task's change touch the same lines. */
    overlap: { paths: string[] };
    /** A write was cut short, and these files are neither as before nor as planned. */
    "write-interrupted": { paths: string[] };
    "snapshot-missing": NoFacts;
    /** What was kept under `data/`, to be written at `path`, has expired or was deleted. */
    "file-copy-missing": { path: string };
  }
}
