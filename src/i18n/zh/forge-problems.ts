import type { ProblemWording } from "../wording";

export const forgeProblems = {
  "workflow-not-found": ({ name }) => `没有名为“${name}”的工作流。请给出它的名称或文件。`,
  "workflow-unreadable": ({ name, detail }) =>
    `${name} 中没有可读取的工作流（${detail}）。它必须是 JSON，或带有 json 代码块的笔记。`,
  "workflow-rejected": ({ name, fixes }) =>
    [`${name} 未通过审计，因此没有运行。`, ...fixes].join("\n"),
  "workflow-needs-evidence": () =>
    "这个工作流需要查找证据。请在设置的事实核查中选择维基百科、SearXNG 或来源笔记文件夹。",
  "forge-stalled": () => "模型两次都没有给出可用的回复。请重试，或为锻造选择更强的模型。",
  "failure-not-found": ({ fingerprint }) =>
    `这次锻造中没有指纹为 ${fingerprint} 的失败。它的笔记在遗留风险中列出了这些指纹。`,
} satisfies Partial<ProblemWording>;
