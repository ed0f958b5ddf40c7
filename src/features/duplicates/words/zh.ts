import { shellWord } from "../../../core/ports/shell-word";
import { hasNearlySameWords, type Reason } from "../../../core/similarity/reasons";
import { listOf } from "../../../core/words/format";
import type { en } from "./en";

function reason(why: Reason): string {
  switch (why.kind) {
    case "same-name":
      return "名称相同";
    case "alias":
      return `都叫“${why.name}”`;
    case "same-stem":
      return `除限定语外都叫“${why.name}”`;
    case "acronym":
      return `${why.acronym} 是 ${why.name} 的缩写`;
    case "similar-name":
      return "名称相近";
    case "same-text":
      return "正文相同";
    case "shared-words":
      if (hasNearlySameWords(why)) return "用词几乎相同";
      return why.words.length > 0 ? `共同用词：${why.words.join("、")}` : "用词相近";
    case "meaning":
      return "含义相近";
  }
}

export const zh: typeof en = {
  notScanned: "找出讲同一个概念的笔记。无需模型，也不发送任何内容。",
  scanned: (notes) => `已扫描 ${notes} 篇笔记`,
  skipped: (notes) => `${notes} 篇笔记无法读取`,
  scan: "扫描重复笔记",
  stop: "停止扫描",
  none: "没有重复。一个概念，一篇笔记。",
  likely: "很可能重复",
  likelyHint: "在你决定之前，模型不能写入这些笔记。",
  possible: "可能重复",
  similar: (name) => `与“${name}”相似`,
  noneSimilar: "没有与它相似的笔记。",
  compare: "对照",
  compareWith: "与另一篇笔记对照",
  select: (names) => `选择 ${names}`,
  selectAll: "全选",
  markSelected: (count) => `将 ${count} 组标记为不同`,
  rulings: "已标记为不同",
  forget: "取消标记",
  folderRule: (a, b) => `${a} 中的笔记与 ${b} 中的笔记永不视为重复`,
  dialog: {
    title: "处理重复笔记",
    keepWhich: "保留哪一篇？",
    suggested: "建议保留",
    backlinks: (count) => `${count} 个反向链接`,
    empty: "这篇笔记没有正文。",
    outcome: (name, files) =>
      `保留“${name}”，其余移入归档，并改写 ${files} 个文件中的链接。可以撤销。`,
    weighing: "正在计算会有哪些改动…",
    changed: "笔记已有变化，因此未做任何操作。请重新查看后再确认。",
    losses: "若只保留这篇，请留意：",
    leftOut: (count) => `若只保留这篇，有 ${count} 句话只会留在归档中`,
    merge: "合并",
    keep: "只保留这篇",
    distinct: "不是重复",
    merging: "正在生成合并稿。审阅之后才会写入。",
    kept: (name) => `已保留“${name}”。`,
  },
  held: {
    title: (name) => `${name} 与已有笔记重复`,
    intro:
      "新正文已保存，尚未写入。合并会在你审阅后补入已有笔记缺少的内容。仍然写入则会把两者标记为不同。",
    unwritten: "新正文，尚未写入",
    question: "如何处理？",
    mergeInto: (name) => `并入 ${name}`,
    write: "仍然写入",
    discard: "丢弃",
    later: "稍后决定",
    discarded: "正文已丢弃。",
  },
  tab: "重复",
  seeDuplicates: "查看重复笔记",
  concern: "很可能重复的笔记",
  reasons: (reasons) => reasons.map(reason).join("；"),
  stages: { reading: "正在读取笔记", embedding: "正在生成嵌入", matching: "正在比对笔记" },

  settings: {
    heading: "查重",
    threshold: {
      name: "阈值",
      desc: "相似度达到此值的笔记视为重复，在你做出决定前会被锁定。数值越低，找到的越多。",
    },
    expected: (least) => `请输入 ${least} 到 1 之间的数。`,
    templateFolders: {
      name: "模板文件夹",
      desc: "每行一个。同名的文件夹无论位于何处，都不参与查重，也不随文件夹纳入。",
    },
  },
  terminal: {
    distinctWhat: "请给出至少两篇笔记，或用 --folders 给出两个文件夹，或使用 --all、--list。",
    summary: (notes, clusters, pairs) =>
      `已扫描 ${notes} 篇笔记：${clusters} 组已锁定，${pairs} 对可能重复。`,
    howToResolve: "处理方法：cognitive-razor merge 保留 其他、keep 保留 其他，或 distinct A B",
    nowLocked: (paths) => `很可能重复，处理之前将保持锁定：${paths.join("、")}`,
    survivor: "建议保留",
    more: (count) => `另有 ${count} 项（见 --json）`,
    clusters: "已锁定的重复笔记",
  },

  commands: {
    duplicates: {
      about: "查找重复的笔记；给出笔记时则对照显示",
      threshold: "达到该分数即视为很可能重复并锁定",
    },
    similar: { about: "列出与某篇笔记最相似的笔记", limit: "列出多少条" },
    merge: {
      about: "把其余笔记合并到第一篇，审阅后写入",
      text: "从这个文件读取新的正文，不使用模型；其中新增的嵌入、注释和查询只作为文字写入",
    },
    decide: { about: "处理与已有笔记重复的新正文：并入那篇笔记、写入或丢弃" },
    keep: { about: "保留第一篇，归档其余笔记并改写指向它们的链接" },
    distinct: {
      about: "把笔记标记为不同的概念",
      folders: "两个名称都是文件夹：两边的笔记互不重复",
      all: "所有未处理的重复组",
      list: "列出已有的标记",
      forget: "取消该标记",
    },
  },
  actions: {
    "find-duplicates": { title: "查找重复笔记" },
    "similar-notes": { title: "显示相似笔记" },
    "resolve-duplicate": { title: "处理重复笔记", short: "处理" },
  },
  tasks: {
    DedupResolution: "合并",
    TextMerge: "按给定文字合并",
    DedupKeep: "保留其一",
    DistinctRuling: "标记为不同",
    forgetRuling: "取消不同标记",
  },
  prompts: { merge: "合并重复笔记" },
  problems: {
    "dedup-locked": ({ path, others }) =>
      `${path} 很可能与 ${listOf(others, "、")} 重复，已被锁定。请先合并、保留其一或标记为不同，再重试。`,
    "duplicate-gone": () => "与此正文重复的笔记已被移动或删除。请选择仍然写入，写入前会重新比较。",
    "too-few-notes": () => "至少需要两篇不同的笔记。",
    "same-note": ({ path }) =>
      `这些名称指向同一篇笔记 ${path}（例如符号链接及其目标）。请选择两篇不同的笔记。`,
    "symlinked-note": ({ path, link }) =>
      `${link} 是指向 ${path} 的符号链接，归档后它将失效，因此未作任何改动。请改为保留 ${path}，或先删除该符号链接，再重试。`,
    "changed-since-review": () =>
      "提出合并之后，其中一篇笔记又被修改了，因此未写入任何内容。请重试以获得新的提案。",
    "link-not-redirectable": ({ path, link }) =>
      `${path} 中的链接“${link}”无法改为指向保留的笔记，因此未作任何改动。请给那篇笔记换一个不含 # ^ [ ] | 的名称，或手动修改该链接后重试。`,
    "ruling-not-found": () => "它们并未被标记为不同。",
  },
  hints: {
    "dedup-locked": ({ path }) => `查看：cognitive-razor duplicates ${shellWord(path)}`,
  },
};
