import { listOf } from "../../../core/words/format";
import type { en } from "./en";

export const zh: typeof en = {
  commands: {
    history: { about: "列出已结束的任务，或显示某个任务或任务组的改动", limit: "列出多少条" },
    undo: {
      about: "撤销一个任务或任务组",
      task: "任务或任务组的编号",
      last: "你的上一次操作，包括它的全部任务",
      all: "所有可撤销的任务，从新到旧",
    },
    redo: { about: "重做最近一次撤销" },
    explain: {
      about: "说明任务或任务组做了什么、原因及花费",
      level: "0 为关键决策，1 为步骤，2 为全部事件",
    },
    export: {
      about: "导出任务或任务组的报告，或校验已导出的内容",
      out: "存放位置（默认：插件文件夹中的 exports）",
      check: "找出导出文件夹中被改动的文件",
    },
    compare: { about: "比较两个任务或任务组" },
  },
  actions: {
    undo: { title: "撤销上一个任务" },
    redo: { title: "重做上一个撤销的任务" },
  },
  empty: "还没有已结束的任务。",
  undoWhat: "请指定一个任务或任务组，或使用 --last、--all。",
  exportWhat: "请指定要导出的任务，或用 --check 指定文件夹。",
  undone: (names) => `已撤销对“${listOf(names, "”、“")}”的上一次修改。`,
  redone: (names) => `已恢复对“${listOf(names, "”、“")}”的修改。`,
};
