import type { ProblemWording } from "../wording";
import { coreProblems } from "./core-problems";
import { embeddedProblems } from "./embedded-problems";
import { modelProblems } from "./model-problems";
import { noteProblems } from "./note-problems";

export const problems: ProblemWording = {
  ...coreProblems,
  ...noteProblems,
  ...modelProblems,
  ...embeddedProblems,
};
