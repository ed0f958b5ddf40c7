import type { ProblemWording } from "../../../i18n/wording";
import { budgetProblems } from "./budget-problems";
import { consistencyProblems } from "../../../i18n/zh/consistency-problems";
import { coreProblems } from "./core-problems";
import { duplicateProblems } from "../../../i18n/zh/duplicate-problems";
import { embeddedProblems } from "../../../hosts/cli/words/zh-problems";
import { embeddingProblems } from "./embedding-problems";
import { factProblems } from "../../../i18n/zh/fact-problems";
import { forgeProblems } from "../../../i18n/zh/forge-problems";
import { lessonProblems } from "../../../i18n/zh/lesson-problems";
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
