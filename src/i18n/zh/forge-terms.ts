export const forgeTasks = {
  Forge: "锻造工作流",
  WorkflowRun: "运行工作流",
  WorkflowCopy: "复制工作流",
  "forge-ingest": "需求解析",
  "forge-design": "设计",
  "forge-audit": "审计",
  "forge-rehearse": "演练",
  "forge-learn": "总结",
  "forge-revise": "改进",
  "forge-package": "打包",
};

export const forgePrompts = {
  workflowStep: "运行工作流的一步",
  forgeIngest: "锻造：解析需求",
  forgeDesign: "锻造：设计与修订",
  forgeCases: "锻造：编写测试笔记",
  forgeJudge: "锻造：评判演练",
  forgeLearn: "锻造：从失败中总结",
};
