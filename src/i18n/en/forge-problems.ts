import type { ProblemWording } from "../wording";

export const forgeProblems = {} satisfies Partial<ProblemWording>;
