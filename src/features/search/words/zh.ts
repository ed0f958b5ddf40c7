import type { en } from "./en";

export const zh: typeof en = {
  page: (page) => `第 ${page} 页`,
  box: { inFolder: "范围", chooseFolder: "只在一个文件夹中查找" },
  search: {
    mode: "搜索",
    label: "搜索内容",
    placeholder: "几个词，或一个完整的问题",
    byMeaning: "也按语义搜索",
    working: "正在读取笔记…",
    found: (count) => `找到 ${count} 篇笔记`,
    nothing: "没有匹配的笔记。",
    skipped: (count) => `有 ${count} 个文件无法搜索`,
  },
  ask: {
    mode: "提问",
    label: "问题",
    placeholder: "向你的笔记提一个问题",
    confirm: "提问",
    working: "正在阅读段落…",
    needsModel: "回答需要模型。没有模型时，只显示最匹配的段落。",
    closest: "最接近的段落",
  },
  answer: {
    silent: "你的笔记里没有答案。",
    drafts: (names) =>
      `模型写下而没有引文的内容，在你把笔记设为常青之前不算来源，因此没有读取：${names}。`,
    partial: "你的笔记只回答了问题的一部分。",
    unconfirmed: "模型的引文都不在你的笔记中，因此不显示它的回答。",
    leftOut: (count) => `有 ${count} 条陈述没有来自笔记的引文，已略去。`,
    source: (number, name) => `来源 ${number}：${name}`,
    save: "存为笔记",
    saved: "打开已保存的笔记",
    undo: "撤销保存",
    makeConcept: "建为概念…",
  },
  settings: {
    heading: "回答",
    folder: { name: "保存回答的文件夹", desc: "已保存的回答不会成为以后回答的来源。" },
  },
  cli: {
    queryOrFile: "请给出搜索内容或 --each 文件，二者选一。",
    indexing: "正在为笔记建立索引",
    moreSkipped: (count) => `另有 ${count} 个文件未搜索。search 加上 --json 可列出全部。`,
    skipped: (reason) => `未搜索：${reason}`,
    chooseModel:
      "要得到回答，请添加服务商（cognitive-razor provider add），或用 --base-url 和 --model 指定一个。",
    consulted: (paths) => `最接近的笔记：${paths}`,
    toSave: (taskId) => `存为笔记：cognitive-razor answer ${taskId} --save`,
    notSaved: "没有回答，因此没有保存笔记。",
  },

  commands: {
    search: {
      about: "找出最相关的笔记及各自最相关的段落，不使用模型",
      limit: "笔记数量",
      in: "只在这个文件夹中查找",
      each: "逐行搜索这个文件中的内容",
    },
    ask: {
      about: "根据你的笔记回答问题，每条陈述都附有引文",
      in: "只使用这个文件夹中的笔记",
      without: "不发送这篇笔记中的段落",
      save: "同时把回答存为笔记",
    },
    answer: { about: "再次显示先前问题的回答，不产生费用", save: "把它存为笔记" },
  },
  actions: {
    "search-notes": { title: "按段落搜索笔记" },
    "ask-notes": { title: "向笔记提问" },
  },
  tasks: { Answer: "回答问题", AnswerNote: "保存回答" },
  prompts: { answer: "根据段落回答问题" },
  problems: {
    "no-notes-in-folder": ({ folder }) => `仓库中没有含笔记的文件夹“${folder}”。请检查拼写。`,
    "folder-not-searched": ({ folder }) =>
      `“${folder}”已在本插件或 Obsidian 的设置中被排除，不会被搜索。请换一个文件夹，或取消排除。`,
    "not-an-answer": ({ taskId }) => `${taskId} 不是已回答的问题。可在历史中查看已回答的问题。`,
    "answer-outdated": ({ path }) =>
      `回答参考了 ${path}，但它已被移动或删除。请重新提问，再保存新的回答。`,
    "answer-withheld": () =>
      "此回答不予显示：它参考的某篇笔记现已被排除，或已移动而可能被排除。请重新提问，或取消排除。",
    "nothing-to-save": ({ taskId }) => `${taskId} 没有在笔记中找到答案，因此没有可保存的内容。`,
  },
};
