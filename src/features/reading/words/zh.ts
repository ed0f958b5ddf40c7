import { intakeZh } from "../intake/words-zh";
import type { en } from "./en";

const ACTIONS = {
  create: "新建笔记",
  extend: "补充到",
  covered: "已写在",
  source: "即来源本身",
  withheld: "不可发送，保持原样",
  queued: "仍在队列中等待",
  makesLocal: "将随来源变为仅限本地，并补充到",
  nearName: "若是同一概念，则补充到",
  locked: "因重复被锁定，保持原样",
};

export const zh: typeof en = {
  ...intakeZh,
  picker: {
    address: "网址",
    about: "也可以选择仓库中的 PDF、笔记、文本或 HTML 文件。要阅读别处的文件，请把它拖到控制台上。",
    file: "选择文件…",
    folder: "选择文件夹…",
    fetch: "获取网页",
  },
  dialog: {
    title: "读入仓库",
    extracting: "正在提取文字…",
    planning: "正在查找各概念的笔记…",
    needsModel: "阅读需要模型。",
    skipped: (count) => `将略过 ${count} 个文件：`,
    facts: (pages, savedAs) =>
      [pages && `${pages} 页文字`, savedAs && `将保存为 ${savedAs}`].filter(Boolean).join(" · "),
    nothingWrittenYet: "读完后会列出概念。在你做出选择之前，不会写入任何内容。",
    read: "阅读",
    compare: "与我的笔记比较",
    reading: (done, total) => (total > 1 ? `已读 ${done}/${total} 部分` : "正在阅读…"),
    inBackground: "在后台继续",
    planReady: (label) => `已读完 ${label}。`,
    showPlan: "选择其中的概念…",
  },
  plan: {
    heading: (count, titles) =>
      `${titles.length === 1 ? `${titles.join("")} ` : `${titles.length} 个来源`}中的 ${count} 个概念`,
    action: (action) => ACTIONS[action],
    nameOf: (name) => `${name} 的名称`,
    typeOf: (name) => `${name} 的类型`,
    tickAll: "全选",
    tickNone: "全不选",
    noConcepts: "没有找到概念，因此没有可写的内容。",
    nothingNew: "自上次阅读以来没有新内容。",
    write: (created, extended) =>
      [created > 0 && `新建 ${created} 篇笔记`, extended > 0 && `补充 ${extended} 篇笔记`]
        .filter(Boolean)
        .join("，") || "撰写来源的阅读笔记",
  },
  settings: {
    heading: "阅读",
    folder: {
      name: "阅读笔记文件夹",
      desc: "每个读过的来源在这里有一篇笔记，写有其要点，并链接到它的各个概念。",
    },
  },
  cli: {
    extracting: "正在提取文字",
    whichToWrite: "要撰写哪些概念？",
    whatNext: "下一步做什么？",
    steps: {
      write: "撰写已勾选的概念",
      tick: "选择要撰写的概念",
      rename: "重命名一个概念",
      retype: "更改一个概念的类型",
    },
    questions: {
      tick: "它们的编号，如 1,3,4：",
      rename: "编号和新名称，如 3=光学显微镜：",
      retype: "编号和类型，如 3=机制：",
    },
    notAPair: (typed) => `“${typed}”须由概念、“=”和取值组成，如“朊病毒=朊蛋白”。`,
    noSuchConcept: (typed) =>
      `计划中没有概念“${typed}”。加上 --list 可查看已有的概念，不再产生费用。`,
    notWhole: "文字尚未全部读完，因此没有写入任何内容。请再次运行此命令：只需为其余部分付费。",
    left: (count) => `有 ${count} 个概念未撰写。--list 可列出它们，--limit 或 --only 可撰写它们。`,
  },

  commands: {
    read: {
      about: "把 PDF、笔记、网页或它们所在的文件夹变成带引文的笔记",
      extract: "只显示提取出的文字；不使用模型",
      list: "只列出计划，不写入",
      limit: "只取最重要的这么多个概念",
      only: "只取这个概念",
      rename: "给概念另取名称",
      retype: "给概念另选类型",
      language: "新笔记的语言，如 de；input 表示来源自身的语言",
      noContext: "制定计划时不把概念与你的笔记比较",
      without: "不与这篇笔记比较",
    },
  },
  actions: {
    read: { title: "把论文或网页读入仓库" },
    "read-files": { title: "读入仓库" },
    "read-note": { title: "读入仓库" },
  },
  tasks: {
    SourceReading: "阅读来源",
    SourceSaving: "保存来源",
    ReadingNotes: "依据来源建立笔记",
    SourceExtension: "依据来源补充",
  },
  prompts: {
    reading: "列出来源中的概念",
    "reading-comparison": "比较来源与笔记",
    extension: "依据来源补充笔记",
  },
};
