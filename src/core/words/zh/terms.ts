import { STATE_NAMES } from "../../notes/node-types";
import type { terms as english } from "../en/terms";
import { duplicateTerms } from "../../../i18n/zh/duplicate-terms";
import { factTerms } from "../../../i18n/zh/fact-terms";
import { forgeTasks } from "../../../i18n/zh/forge-terms";
import { lessonTasks } from "../../../i18n/zh/lesson-terms";
import { reviewTerms } from "./review-terms";

const kept = (days: number | null): string => (days === null ? "永久保留" : `保留 ${days} 天`);

export const terms: typeof english = {
  ...duplicateTerms,
  ...factTerms,
  ...reviewTerms,
  states: STATE_NAMES.zh,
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
  retention: ({ snapshotRetentionDays, historyRetentionDays }) =>
    `快照${kept(snapshotRetentionDays)}，执行记录${kept(historyRetentionDays)}。`,
  tasks: {
    ...lessonTasks,
    ...forgeTasks,
    Normalization: "识别概念",
    MetadataSynthesis: "创建存根",
    ContentSynthesis: "生成正文",
    Revision: "修订",
    TextRevision: "按给定文字修订",
    Classification: "判断类型",
    Adoption: "纳入",
    ParentLink: "关联上级",
    TreeCanvas: "绘制概念树",
    FactVerification: "核查事实",
    DedupResolution: "合并",
    TextMerge: "按给定文字合并",
    DedupKeep: "保留其一",
    DistinctRuling: "标记为不同",
    forgetRuling: "取消不同标记",
    ConsistencyCheck: "检查一致性",
    ContradictionSearch: "查找矛盾",
    Embedding: "嵌入向量",
    ConnectionTest: "测试连接",
    GuideScaffold: "创建地图和原则",
    MapEntry: "加入地图",
    abstract: "寻找上级概念",
    renewId: "分配新编号",
    promote: "设为常青",
    demote: "退回草稿",
    undo: "撤销",
    redo: "重做",
  },
};
