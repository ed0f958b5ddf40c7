export const forgeTasks = {
  Forge: "Forge a workflow",
  WorkflowRun: "Run a workflow",
  WorkflowCopy: "Copy a workflow",
  "forge-ingest": "Read the job",
  "forge-design": "Design",
  "forge-audit": "Audit",
  "forge-rehearse": "Rehearse",
  "forge-learn": "Learn",
  "forge-revise": "Improve",
  "forge-package": "Package",
};

export const forgePrompts = {
  workflowStep: "Run a workflow's step",
  forgeIngest: "Forge: read the job",
  forgeDesign: "Forge: design and revise",
  forgeCases: "Forge: write test notes",
  forgeJudge: "Forge: judge a rehearsal",
  forgeLearn: "Forge: learn from failures",
};
