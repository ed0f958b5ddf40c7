import { listOf } from "../../../core/words/format";
import type { editor as english } from "../en/editor";

const named = (names: readonly string[]): string => `“${listOf(names, "”、“")}”`;

export const editor: typeof english = {
  pickers: { note: "选择笔记", source: "选择笔记或 PDF", folder: "选择文件夹", action: "选择操作" },

  badge: {
    actions: "概念操作…",
    more: "更多操作",
    locked: "已锁定：疑似重复",
    excluded: "不会发送",
    copied: "与以下笔记编号相同：",
    missing: (count) => `缺少 ${count} 个小节`,
    retry: "重试",
    resume: "继续",
    cancel: "取消任务",
    dismiss: "忽略",
  },
  notices: {
    held: (names) => `对${named(names)}的修改等你决定。`,
    failed: (names, why) => `${named(names)}未能完成。${why}`,
    interrupted: (count) => `有 ${count} 个任务因应用或插件关闭而中断。`,
    queuedWhilePaused: "已加入队列，继续队列后开始。",
    noActions: "这篇笔记目前没有可用的操作。",
    review: "审阅",
    open: "打开",
    show: "查看",
  },

  form: {
    cancel: "取消",
    guidance: "写作要求（可选）",
    guidanceExample: "例如：写给大一学生看",
  },

  diff: {
    removed: "删除",
    added: "新增",
    blank: "（空行）",
    top: "笔记开头",
    line: (line) => `第 ${line} 行`,
    created: "新建",
    deleted: "删除",
    changed: "修改",
    showRest: "显示更多文字",
    nothing: "没有文件改动。",
  },
  review: {
    title: (name) => `审阅对“${name}”的修改`,
    unticked: (count) =>
      `有 ${count} 处修改会丢失你的文字，或改动事实或你的代码，是否接受由你决定。`,
    doubtful: (count) => `有 ${count} 处文字的意思可能在结果中丢失。未收入的文字会保存在归档中。`,
    covered: (count) => `有 ${count} 项请留意`,
    returnsToDraft: "这是一篇常青笔记。经模型修改后，它会退回草稿。",
    tally: (accepted, all) => `已接受 ${accepted} 处，共 ${all} 处`,
    all: "全部接受",
    none: "全不接受",
    keys: "↑ ↓ 移动 · 空格接受 · 回车应用",
    otherPaths: (count) => `另有 ${count} 个文件会一同修改`,
    later: "稍后决定",
    reject: "全部拒绝",
    apply: (count) => `应用 ${count} 处修改`,
    applyWhole: "应用",
  },
  overlap: {
    title: (name) => `选择“${name}”保留哪份文字`,
    safe: "无论怎样选择，你的文字都不会丢失，结果也可以撤销。",
    planned: "任务要做的全部修改",
    mine: "保留我的文字",
    mineDetail: "重叠之处以你的为准，任务的其余修改照常写入。",
    theirs: "采用任务的文字",
    theirsDetail: (folder) => `你的版本会先另存到 ${folder}。`,
  },
};
