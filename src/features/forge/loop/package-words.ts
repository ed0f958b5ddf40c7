import type { Language } from "../../../core/notes/node-types";
import type { StopReason, Version } from "./state";

const en = {
  stops: {
    success: "The rehearsal met the quality, cost and safety thresholds.",
    budget_exhausted:
      "The forge ran out of budget. This is its best version, and it did not meet the thresholds.",
    iteration_limit:
      "The forge reached its limit of iterations. This is its best version, and it did not meet the thresholds.",
    no_progress:
      "Failures stopped falling, even after a change of strategy. This is the best version, and it did not meet the thresholds.",
  } satisfies Record<StopReason, string>,
  approaches: {
    design: "Design",
    minimal_fix: "Minimal fix",
    new_strategy: "New strategy",
  } satisfies Record<Version["approach"], string>,
  headings: {
    job: "The job",
    why: "Why this version",
    versions: "Versions",
    fixes: "Main fixes",
    risks: "Remaining risks",
    rules: "New design rules",
    workflow: "Workflow",
  },
  columns: ["Version", "Approach", "Audit", "Rehearsals passed", "Most tokens"],
  audits: { Pass: "Pass", Reject: "Reject" },
  won: (version: number, passed: number, runs: number, tokens: string) =>
    `Version ${version} passed the audit and ${passed} of ${runs} rehearsals, with at most ${tokens} tokens a run. No other version did better.`,
  unrehearsed: (version: number) => `Version ${version} passed the audit, but was never rehearsed.`,
  unsound: (version: number) =>
    `No version passed the audit. Version ${version} had the fewest faults, and will not run until they are fixed.`,
  noEvidence: "No evidence source was switched on, so it was designed without one.",
  editable: "Edit this block to change the workflow. It is audited again before each run.",
  none: "None.",
};

const zh: typeof en = {
  stops: {
    success: "演练达到了质量、成本和安全的门槛。",
    budget_exhausted: "锻造的预算已用完。这是目前最好的版本，但未达到门槛。",
    iteration_limit: "锻造已达到迭代上限。这是目前最好的版本，但未达到门槛。",
    no_progress: "即使改变了策略，失败也不再减少。这是目前最好的版本，但未达到门槛。",
  },
  approaches: { design: "设计", minimal_fix: "最小修正", new_strategy: "新策略" },
  headings: {
    job: "工作内容",
    why: "为何选这个版本",
    versions: "版本对比",
    fixes: "主要修正",
    risks: "遗留风险",
    rules: "新的设计规则",
    workflow: "工作流",
  },
  columns: ["版本", "方式", "审计", "通过的演练", "最多 token"],
  audits: { Pass: "通过", Reject: "驳回" },
  won: (version, passed, runs, tokens) =>
    `版本 ${version} 通过了审计，并通过 ${runs} 次演练中的 ${passed} 次，每次最多用 ${tokens} 个 token。没有其他版本表现更好。`,
  unrehearsed: (version) => `版本 ${version} 通过了审计，但没有演练过。`,
  unsound: (version) => `没有版本通过审计。版本 ${version} 的问题最少，修正之前无法运行。`,
  noEvidence: "当时没有启用证据来源，因此设计中没有使用它。",
  editable: "编辑这个代码块即可修改工作流。每次运行前都会重新审计。",
  none: "无。",
};

export const PACKAGE_WORDS: Readonly<Record<Language, typeof en>> = { en, zh };
