import { promptsOf } from "../../../core/models/prompt";
import forgeCases from "./forge-cases.json";
import forgeDesign from "./forge-design.json";
import forgeIngest from "./forge-ingest.json";
import forgeJudge from "./forge-judge.json";
import forgeLearn from "./forge-learn.json";
import workflowStep from "./workflow-step.json";

export const PROMPTS = promptsOf({
  workflowStep,
  forgeIngest,
  forgeDesign,
  forgeCases,
  forgeJudge,
  forgeLearn,
});
