import type { terms as english } from "../en/terms";

export const terms: typeof english = {
  states: { Stub: "存根", Draft: "草稿", Evergreen: "常青" },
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
  tasks: {
    Normalization: "识别概念",
    MetadataSynthesis: "创建存根",
    ContentSynthesis: "生成正文",
    promote: "设为常青",
    demote: "退回草稿",
    undo: "撤销",
    redo: "重做",
  },
};
