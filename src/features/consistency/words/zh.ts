import type { en } from "./en";

export const zh: typeof en = {
  title: "一致性检查",
  note: "笔记",
  origin: "来源",
  summary: "摘要",
  verdict: "结论",
  advice: "建议操作",
  noActions: "无。",
  localOnly: "CV-3 只是局部检查：它只读这里列出的相关笔记，不代表仓库的其余部分。",
  origins: { update: "更新", integration: "整合" },
  verdicts: { pass: "通过", warn: "警告", fail: "未通过" },
  checks: { "CV-1": "地图条目", "CV-2": "原则", "CV-3": "相关笔记" },
  agrees: (paths) => `未发现与 ${paths.join("、")} 的冲突。`,
  nothingToCompare: "没有可比较的内容。",
  quoted: (path, quote) => `${path}：“${quote}”`,
  notRun: (problem) => `检查未能进行。${problem}`,
  warnings: {
    "no-map": () => "还没有地图笔记。",
    "no-principles": () => "还没有已确认的原则。",
    "no-related": () => "没有指定或找到相关笔记。",
    "not-listed": (path) => `${path} 中没有列出这篇笔记。`,
    withheld: (path) => `未读取 ${path}：隐私设置不允许把它发给这个模型。`,
    "too-long": (path) => `未读取 ${path}：模型的上下文放不下它。`,
    unconfirmed: (path) => `模型报告了与 ${path} 的冲突，但笔记里找不到它的引文。`,
    "old-conflict": (path) => `本次未改动的文字与 ${path} 有冲突。`,
  },
  remedies: {
    "no-map": () => "创建地图和原则笔记，或关闭这条警告。",
    "no-principles": () => "在原则笔记中勾选一条原则，或关闭这条警告。",
    "no-related": () => "把这篇笔记链接到上级或相关笔记。",
    "not-listed": (path) => `把这篇笔记加入 ${path}。`,
    withheld: (path) => `请自行对照 ${path}。`,
    "too-long": () => "为检查选用上下文更大的模型。",
    unconfirmed: (path) => `请自行对照 ${path}，或换用更强的模型。`,
    "old-conflict": (path) => `另做一次修改，解决与 ${path} 的旧冲突。`,
  },
  retry: "排除问题后重新检查。",
  fixes: {
    "CV-1": (quote, path) => `更正 ${path} 中的条目，或修改“${quote}”。`,
    "CV-2": (quote, path) => `修改“${quote}”，或在 ${path} 中改写、取消勾选那条原则。`,
    "CV-3": (quote, path) => `修改“${quote}”，或更正 ${path}。`,
  },

  rework: {
    conflict: (own, other) => `请解决这处冲突：“${own}”与“${other}”`,
    draft: "改动段落的上一稿：",
  },

  contradictions: {
    title: "矛盾",
    calls: (pairs) => `判断 ${pairs} 对相似笔记，每对调用一次。`,
    found: (conflicts, judged) => `已判断 ${judged} 对，发现 ${conflicts} 处矛盾。`,
    unjudged: (pairs) => `尚未判断：${pairs} 对。`,
    skipped: (pairs) => `因隐私设置、无法读取或超出模型上下文而略过：${pairs} 对。`,
    unconfirmed: (a, b) => `模型报告 ${a} 与 ${b} 有冲突，但给不出引文。`,
  },

  ui: {
    tab: "核查",
    checkOf: (name) => `一致性检查：${name}`,
    promise: "把笔记与它在地图中的条目、你已确认的原则和相关笔记逐一对照。不会改动任何笔记。",
    summary: "改了什么（可不填）",
    check: "检查",
    checking: "正在检查…",
    again: "重新检查",
    paidAgain: (cost) => `重新检查或只应用部分修改，都会再次调用模型：${cost}。`,
    close: "关闭",
    thisNote: "检查这篇笔记",
    pairing: "正在配对相似的笔记…",
    judge: "开始判断",
    held: {
      warn: "应用改动即表示接受这些警告，它们会记入历史。",
      fail: "不能照原样应用。请修正另一篇笔记后重新检查，或去掉有冲突的改动，或重新生成提案。",
    },
    goBack: "返回修订",
    entrySummary: "写入地图的一句话摘要",
    addToMap: "加入地图",
    added: "已加入地图",
    scaffolded: "地图和原则笔记已就绪",
    silence: "不再警告",
    silenced: "已关闭警告",
  },

  settings: {
    mapNote: { name: "地图笔记", desc: "你的索引：每个列表项是一个链接加一句摘要，标题随意。" },
    principlesNote: { name: "原则笔记", desc: "列出你认定成立的命题。只有勾选的条目生效。" },
    scaffold: { name: "缺少的笔记", desc: "创建这两篇笔记中尚不存在的。" },
    create: "创建",
    checkChanges: {
      name: "检查修订与合并",
      desc: "只要有可比较的内容，每个提案就多调用一次模型。",
    },
    checkNewNotes: { name: "也检查新笔记", desc: "有警告或未通过的新正文会等你审阅。" },
    warnWhenUnset: { name: "没有地图或原则时发出警告" },
  },
  templates: {
    map: "你的索引。每篇笔记写成一个链接加一句摘要，标题随意：\n`- [[笔记]]：它讲了什么`\n\n## 笔记\n",
    principles:
      "你认定成立的命题，每项一条。一致性检查只使用你勾选过的条目。\n\n- [ ] 把这一行换成你的一条原则，然后勾选它。\n",
  },

  cli: {
    failed: (path) => `${path} 未通过一致性检查。请查看报告中的建议操作。`,
    addEntry: "地图中没有这篇笔记。要加入吗？",
    entrySummary: "一句话摘要",
    toList: (path) => `加入地图：cognitive-razor map "${path}"`,
    toScaffold: "创建它们：cognitive-razor scaffold",
    toSilence: "关闭警告：cognitive-razor config consistency.warnWhenUnset false",
    whatNext: "接下来怎么做？",
    review: "逐项审阅改动",
    later: "暂时搁置",
    goBack: "返回修订",
    discard: "放弃提案",
    more: "指令还有要补充的吗？",
  },

  commands: {
    check: {
      about: "对照地图、原则和相关笔记检查一篇笔记；未通过时退出码为 1",
      map: "地图笔记（默认：consistency.mapNote）",
      principles: "原则笔记（默认：consistency.principlesNote）",
      related: "相关笔记（默认：上级、链接和最相近的笔记）",
      summary: "改了什么，最多 100 个字符",
      origin: "检查的起因：更新或合并",
    },
    contradictions: {
      about: "先显示费用，再查找相似笔记之间的矛盾",
      limit: "本次判断多少对",
      list: "只显示费用和已有结果，不调用模型",
    },
    scaffold: { about: "创建地图和原则笔记" },
    map: {
      about: "把笔记加入地图（摘要默认取其定义或第一句话）",
      map: "地图笔记（默认：consistency.mapNote）",
    },
  },
  actions: {
    "check-consistency": { title: "检查这篇笔记的一致性", short: "检查一致性" },
    "find-contradictions": { title: "查找仓库中的矛盾" },
    scaffold: { title: "建立地图和原则笔记" },
  },
  tasks: {
    ConsistencyCheck: "检查一致性",
    ContradictionSearch: "查找矛盾",
    GuideScaffold: "创建地图和原则",
    MapEntry: "加入地图",
  },
  prompts: { consistency: "检查一致性" },
  problems: {
    "summary-too-long": ({ limit }) =>
      `更新摘要超过了 ${limit} 个字符。请缩短它：检查读的是笔记原文。`,
    "no-map-note": ({ name }) =>
      `地图笔记“${name}”不存在。请创建地图和原则笔记，或在设置中指定你自己的笔记。`,
  },
};
