import { budgetProblems } from "./budget-problems";
import { coreProblems } from "./core-problems";
import { embeddedProblems } from "./embedded-problems";
import { embeddingProblems } from "./embedding-problems";
import { evidenceProblems } from "./evidence-problems";
import { modelProblems } from "./model-problems";
import { noteProblems } from "./note-problems";
import { privacyProblems } from "./privacy";

export const problems = {
  ...coreProblems,
  ...budgetProblems,
  ...noteProblems,
  ...privacyProblems,
  ...evidenceProblems,
  ...modelProblems,
  ...embeddedProblems,
  ...embeddingProblems,
};
