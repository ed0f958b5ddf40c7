import { noteNameOf } from "../notes/names";
import { costOf, type Cost } from "../trace/charges";
import type { TracePayloads } from "../trace/events";
import type { EventWords } from "./event-words-en";
import { grouped, money } from "./figures";

const cost = ({ tokens, usd }: Cost): string =>
  `${grouped(tokens)} 个 token，${usd === null ? "价格未知" : money(usd)}`;

function charged({ charge, usage }: TracePayloads["agent_report"]): string {
  if (!charge) return usage ? cost(costOf(usage, null)) : "用量未知";
  if (charge.basis === "refused") return "未计费";
  return charge.basis === "reported" ? cost(charge) : `用量未知，按 ${cost(charge)} 计入`;
}

const VERDICTS = { pass: "通过", warn: "给出警告", fail: "未通过" };
const TOOL_OUTCOMES = { done: "使用了", refused: "被拒绝使用" };
const STOPS = {
  success: "成功",
  failure: "失败",
  escalate: "转交给你处理",
  clarify: "停下向你提问",
};
const FORGE_STEPS = {
  ingest: "需求解析",
  design: "设计",
  audit: "审计",
  rehearse: "演练",
  learn: "总结",
  revise: "修订",
  package: "打包",
};

export const eventWordsZh: EventWords = {
  task_queued: ({ taskType }) => `已作为 ${taskType} 加入队列。`,
  task_started: ({ attempt }) => (attempt === 1 ? "开始执行。" : `开始第 ${attempt} 次尝试。`),
  cost_predicted: (work) => `${work.purpose} 的预估：${cost(costOf(work, work.rates))}。`,
  agent_report: (call) =>
    call.outcome === "valid"
      ? `${call.modelName} 已回复（${charged(call)}）。`
      : `对 ${call.modelName} 的调用以 ${call.outcome} 结束（${charged(call)}）。`,
  plan_switch: ({ setting, from, to }) => {
    if (setting === "profile") return `为节省费用，从 ${from} 切换到 ${to}。`;
    if (setting === "proposal_check") return "为节省费用，跳过了一致性检查。";
    if (setting === "lessons") return "为节省费用，未附带你的经验。";
    return `为适应服务器，将 ${setting} 从 ${from} 改为 ${to}。`;
  },
  reply_reused: () => "使用了已保存的结果，没有花费。",
  proposal_checked: ({ verdict }) => `一致性检查${VERDICTS[verdict]}。`,
  check_overruled: () => "你推翻了未通过的一致性检查。",
  warnings_accepted: ({ warnings }) => `你接受了 ${warnings.length} 条警告。`,
  lessons_applied: ({ paths }) => `应用了你的经验：${paths.map(noteNameOf).join("、")}。`,
  workflow_step: ({ node, next }) => `步骤 ${node} 已回复，转到 ${next}。`,
  tool_call: ({ node, tool, outcome }) => `步骤 ${node} ${TOOL_OUTCOMES[outcome]} ${tool}。`,
  workflow_stopped: ({ outcome, reason }) => `工作流${STOPS[outcome]}（${reason}）。`,
  forge_step: ({ step, iteration, stop, rehearsals }) => {
    if (stop) return `锻造${stop === "success" ? "已" : "未"}达到门槛（${stop}）。`;
    if (rehearsals) return `${rehearsals.runs} 次演练通过 ${rehearsals.passed} 次。`;
    return `锻造完成了${FORGE_STEPS[step]}（第 ${iteration} 轮）。`;
  },
  changes_applied: ({ files, linesAdded, linesRemoved, merged }) =>
    `写入了 ${grouped(files)} 个文件（+${grouped(linesAdded)} −${grouped(linesRemoved)} 行）` +
    (merged > 0 ? `，其中 ${grouped(merged)} 个与你较新的内容合并。` : "。"),
  task_finished: ({ status }) => (status === "Completed" ? "已完成。" : "以失败告终。"),
};
