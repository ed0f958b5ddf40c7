import type { ProblemWording } from "../wording";

export const lessonProblems = {} satisfies Partial<ProblemWording>;
