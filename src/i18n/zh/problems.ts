import type { ProblemWording } from "../wording";
import { budgetProblems } from "./budget-problems";
import { consistencyProblems } from "./consistency-problems";
import { coreProblems } from "./core-problems";
import { duplicateProblems } from "./duplicate-problems";
import { embeddedProblems } from "./embedded-problems";
import { embeddingProblems } from "./embedding-problems";
import { factProblems } from "./fact-problems";
import { forgeProblems } from "./forge-problems";
import { lessonProblems } from "./lesson-problems";
import { modelProblems } from "./model-problems";
import { noteProblems } from "./note-problems";
import { privacyProblems } from "./privacy";
import { similarityProblems } from "./similarity-problems";

export const problems: ProblemWording = {
  ...coreProblems,
  ...budgetProblems,
  ...noteProblems,
  ...privacyProblems,
  ...duplicateProblems,
  ...consistencyProblems,
  ...similarityProblems,
  ...factProblems,
  ...lessonProblems,
  ...forgeProblems,
  ...modelProblems,
  ...embeddedProblems,
  ...embeddingProblems,
};
