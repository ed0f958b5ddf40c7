import type { budgetCli as english } from "../en/cli-budget";

export const budgetCli: typeof english = {
  maxTokens: "本次运行的 token 预算",
  maxUsd: "本次运行的美元预算",
  estimate: "预估一条命令的花费，不调用模型",
  explain: "说明任务或任务组做了什么、原因及花费",
  level: "0 为关键决策，1 为步骤，2 为全部事件",
  export: "导出任务或任务组的报告，或校验已导出的内容",
  out: "存放位置（默认：插件文件夹中的 exports）",
  check: "找出导出文件夹中被改动的文件",
  exportWhat: "请指定要导出的任务，或用 --check 指定文件夹。",
  compare: "比较两个任务或任务组",
  budget: "显示花费和本设备的上限",
  cap: "按 day、month 或 group 设置上限",
  capUnit: { usd: "美元数，或 none", tokens: "token 数，或 none" },
  capWhat: "请给出 --usd 或 --tokens。值为 none 表示取消上限。",
  cheaper: "指定接近上限时接手的服务商，或 none",
  prices: "显示价格表",
  setPrice: "添加或替换某个模型的价格",
  resetPrice: "移除你为某个模型设定的价格",
  notAnAmount: "应为不小于 0 的数字。",
  goOn: "继续吗？",
};
