import { stateNames } from "../../notes/node-types";
import type { terms as english } from "../en/terms";
import { reviewTerms } from "./review-terms";

const kept = (days: number | null): string => (days === null ? "永久保留" : `保留 ${days} 天`);

export const terms: typeof english = {
  ...reviewTerms,
  states: stateNames("zh"),
  statuses: {
    Waiting: "等待中",
    Running: "运行中",
    Paused: "已暂停",
    Completed: "已完成",
    Failed: "失败",
    UndoPending: "撤销中",
    Reverted: "已撤销",
  },
  priorities: { high: "高", normal: "普通", low: "低" },
  alsoChecked: (model) => `还会调用一次 ${model}，检查结果的一致性（引文有误时调用两次）。`,
  retention: ({ snapshotRetentionDays, historyRetentionDays }) =>
    `快照${kept(snapshotRetentionDays)}，执行记录${kept(historyRetentionDays)}。`,
  tasks: {
    Embedding: "嵌入向量",
    ConnectionTest: "测试连接",
    undo: "撤销",
    redo: "重做",
  },
};
