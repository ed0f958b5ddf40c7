import type { en } from "./en";

export const zh: typeof en = {
  commands: { status: { about: "显示仓库的状况" } },
  notes: (notes, nodes) => `共 ${notes} 篇笔记，其中 ${nodes} 篇带类型`,
  inUse: (name) => `正在使用：${name}`,
  queue: (tasks) => `队列中有 ${tasks} 个任务`,
  stubs: "尚无正文的存根",
  outOfSchema: "缺少小节的笔记",
  faults: "需要检查的笔记",
  held: "等待决定的任务",
  damagedFiles: "已移开的损坏文件",
  more: (count) => `另有 ${count} 项（见 --json）`,
};
