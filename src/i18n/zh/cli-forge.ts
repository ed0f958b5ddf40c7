import type { forgeCli as english } from "../en/cli-forge";

export const forgeCli: typeof english = {
  forge: "根据文字描述设计、审计并演练一个工作流",
  sample: "用于演练的笔记（最多三篇）",
  iterations: "驳回和修订的次数上限",
  tokens: "锻造自身的预算，用完时交付最好的版本",
  audit: "审计工作流，不调用模型；驳回时退出码为 1",
  run: "对笔记或文件夹运行工作流",
  selection: "只读取笔记中的这段文字",
  answer: "回答上一次运行提出的问题",
  workflows: "列出工作流",
  copy: "把工作流保存为笔记以便编辑",
  rules: "列出演练总结出的规则",
  forget: "忘记这些规则",
  replay: "重新运行一次失败的演练",
  replayTask: "锻造的任务或任务组（默认最近一次）",
  toRun: (path) => `运行：cognitive-razor run "${path}" NOTE`,
  toAnswer: '请加上 --answer "…" 再运行一次',
  shipped: "内置",
  noRules: "演练还没有总结出任何规则。",
};
