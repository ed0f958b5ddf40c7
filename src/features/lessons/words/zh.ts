import type { en } from "./en";

const parts = {
  whenToLoad: "何时加载",
  symptom: "现象",
  rootCause: "根因",
  fix: "做法",
  verify: "如何验证",
  pointers: "线索",
  shape: "决策形态",
  decision: "要做的决定",
  rejected: "放弃的方案",
  signal: "区分信号",
  capsule: "判断胶囊",
  usedToThink: "我曾以为",
  nowBelieve: "现在我认为",
  decisiveVariable: "因为决定性变量是",
  tag: "标签",
  title: "标题",
};

const partName = (key: string): string => (parts as Partial<Record<string, string>>)[key] ?? key;

const planFlags = { as: "不论建议如何，都保留为这种形式", plan: "只生成方案" };

export const zh: typeof en = {
  title: "经验",
  parts,
  colon: "：",
  index: { active: "生效中", deprecated: "已废弃" },
  stages: { req: "澄清", plan: "规划", work: "执行", review: "复盘" },
  carriers: {
    lesson: "经验",
    principle: "原则",
    instruction: "常驻指令",
    workflow: "工作流",
    none: "不必保留",
  },
  benefits: {
    lesson: "它会指导与之相符的任务。",
    principle: "一致性检查会以它衡量笔记。",
    instruction: "它会加入每一条写作提示词。",
    workflow: "锻造会为它设计一条命令。",
    none: "保留它不会带来改变。",
  },
  grades: { high: "高", medium: "中", low: "低" },
  coreParts: {
    decision: "决定",
    alternatives: "备选方案",
    signal: "信号",
    solution: "做法",
    verify: "验证方法",
  },
  complete: "内容完整。",
  lacks: (parts) => `缺少：${parts.join("、")}。`,
  scores: (judgment, time, topics, abstraction) =>
    `说明如何判断：${judgment}。可复用性：时间${time}，跨主题${topics}，抽象度${abstraction}。`,
  inbox: {
    title: "候选",
    empty: "没有候选",
    emptyHint: "你的更正和笔记中的 EXP-CANDIDATE 注释会汇集到这里。",
    reading: "正在读取笔记…",
    selectAll: "全选",
    select: (decision) => `选择：${decision}`,
    assess: "用模型评估",
    deposit: (count) => `沉淀 ${count} 条`,
    draft: "起草方案",
    draftEffect: "模型会起草每条经验，并与已有经验比较。写入之前你会先看到方案。",
    ignore: "忽略",
    ignoreEffect: (count) => `这会永久清除 ${count} 条候选，不会改动任何笔记。`,
    ignored: (count) => `已永久清除 ${count} 条候选。`,
    dropped: (count) => `${count} 条因没有内容或只记录了做过的事而被筛掉`,
    waiting: (count) => `有 ${count} 条候选经验待查看。`,
    show: "查看",
    forNote: (name) => `适用于 ${name}`,
    library: (active, deprecated) => `${active} 条经验生效中，${deprecated} 条已废弃`,
  },
  plan: {
    title: "经验沉淀方案",
    waiting: "有一份方案等待你确认。",
    drafting: "正在起草…",
    open: "打开方案",
    discard: "放弃",
    later: "稍后",
    confirm: "确认",
    keepAs: "保留为",
    inferred: "推断",
    inferredHint: "标为“推断”的部分是模型的话，不是你的原话。请核对。",
    relations: {
      duplicate: (name) => `与 ${name} 大致相同`,
      contradicts: (name) => `与 ${name} 矛盾`,
    },
    resolutions: { merge: "合并进去", replace: "废弃旧的", keep: "两条都保留" },
    reportTitle: "变更报告",
    changes: {
      added: (name) => `新增 ${name}`,
      merged: (name) => `已合并到 ${name}`,
      deprecated: (name) => `已废弃 ${name}`,
      principle: (name) => `已向 ${name} 添加一条原则`,
      instruction: (name) => `已向 ${name} 添加一条指令`,
      workflow: (name) => `已交给锻造：${name}`,
      none: (name) => `不再保留：${name}`,
    },
    undo: "撤销",
    done: "完成",
  },
  why: {
    questions: {
      undo: (name) => `为什么撤销 ${name}？`,
      rejection: (name) => `为什么拒绝对 ${name} 的这处修改？`,
      type: (name) => `为什么给 ${name} 选这个类型？`,
      distinct: (name) => `为什么 ${name} 不是重复？`,
    },
    placeholder: "愿意的话，写一句",
    answer: "说明原因",
    skip: "跳过",
    never: "不再询问原因",
    kept: "已保留为候选经验。",
  },
  commands: {
    lessons: { about: "列出候选经验，不调用模型", dropped: "同时列出被初筛筛掉的候选" },
    "lessons review": { about: "让模型评估候选" },
    "lessons deposit": { about: "由候选（如 1,3 或 all）起草经验，确认后写入", ...planFlags },
    "lessons confirm": { about: "写入等待确认的方案" },
    "lessons ignore": { about: "永久清除候选（默认全部）" },
    "lessons why": { about: "说明最近一次更正的原因" },
    "lessons list": { about: "列出经验，或适用于某篇笔记的经验" },
    "lessons index": { about: "根据经验重建 INDEX.md" },
    remember: { about: "把一句话变成一条经验", from: "它出自哪篇笔记", ...planFlags },
  },
  terminal: {
    noSuch: (count) => `请选择 1 到 ${count} 之间的编号，或 all。查看候选：cognitive-razor lessons`,
    next: "下一步：cognitive-razor lessons review、lessons deposit 1,3|all 或 lessons ignore",
    toConfirm: "写入方案：cognitive-razor lessons confirm",
    toExplain: '说明原因：cognitive-razor lessons why "…"',
    toList: "查看：cognitive-razor lessons",
    question: "写入这份方案吗？",
    choices: { write: "写入", adjust: "先调整", later: "暂不" },
    include: (title) => `保留“${title}”吗？`,
    reword: "要改写各部分吗？",
    deprecated: "已废弃",
  },
  actions: {
    "open-lessons": { title: "打开候选经验" },
    remember: { title: "记住一条经验" },
    "remember-selection": { title: "把选中内容记为经验" },
    "insert-lesson-candidate": { title: "插入候选经验" },
    "rebuild-lesson-index": { title: "重建经验索引" },
  },
  remember: { field: "要记住什么？", example: "写酶的时候，先说底物，再说机制", go: "起草经验" },
  settings: {
    folder: { name: "经验文件夹", desc: "其中每篇带有“何时加载”小节的笔记都是一条经验。" },
    promptTokens: {
      name: "经验的 token 额度",
      desc: "经验最多给一条提示词增加多少 token。0 表示不发送。",
      expected: "请输入整数。",
    },
    askWhy: { name: "询问原因", desc: "在撤销、拒绝修改、改选类型或判定不重复之后。" },
    fromTasks: { name: "由任务产生候选", desc: "在合并、更正说法或解决矛盾之后。不产生费用。" },
  },
  tasks: {
    LessonReview: "评估候选",
    LessonPlan: "起草经验",
    LessonDeposit: "沉淀经验",
    indexLessons: "重建经验索引",
  },
  prompts: {
    lessonReview: "评估候选经验",
    lessonDraft: "起草经验",
    lessonConflict: "比较经验",
  },
  problems: {
    "candidate-malformed": ({ path, line, fault, detail }) =>
      `${path} 第 ${line} 行：${
        {
          unclosed: "候选注释没有闭合。请以 --> 结尾。",
          json: `候选注释不是合法的 JSON（${detail}）。请检查逗号，并使用半角引号。`,
          field:
            detail === "stage"
              ? '候选需要 "stage"：req、plan、work 或 review。'
              : `候选的 "${detail}" 必须是文本（alternatives 和 pointers 可以是文本列表）。`,
          "too-long": `候选注释超过 ${detail} 个字符。请缩短。`,
        }[fault]
      }`,
    "lesson-private": ({ path }) =>
      `这条内容来自 ${path}，而并非所有模型都能看到该笔记。请把它保存为经验（会保持同样的私密性），或从线索中去掉该笔记。`,
    "lesson-incomplete": ({ title, parts: lacking }) =>
      `“${title}”缺少${lacking.map(partName).join("、")}，因此没有写入。请补全，或不选这条经验。`,
    "no-candidates": () => "没有可沉淀的内容。请至少选择一条候选。",
    "no-lesson-plan": () => "没有等待确认的方案。请先沉淀一些候选。",
    "no-correction": () => "没有等待说明原因的更正。若仍想保留一条判断，请使用“记住”。",
    "carrier-unavailable": () => "此版本无法以这种形式保留。请保留为经验。",
  },
  // prettier-ignore
  incidents: {
    undo: ({ subject, before }) => ({ trigger: `撰写${subject}`, decision: `撤销模型在${subject}中写的内容`, alternatives: `保留：${before}` }),
    rejection: ({ subject, before, after }) => ({ trigger: `修订${subject}`, decision: `拒绝对${subject}的一处修改`, alternatives: `被拒绝的提议：${before}`, solution: after && `保留：${after}` }),
    type: ({ subject, before, after }) => ({ trigger: `为${subject}选择类型`, decision: `${subject}的类型是 ${after}`, alternatives: before, solution: `把类型定为 ${after}` }),
    distinct: ({ subject }) => ({ trigger: `${subject}看起来重复`, decision: `${subject}是不同的概念`, alternatives: "合并它们", solution: "分开保留" }),
    refuted: ({ subject, before, after, evidence }) => ({ trigger: `撰写${subject}`, decision: `更正${subject}中被驳斥的说法`, alternatives: before, signal: `来源指出：${evidence}`, solution: after, verify: `再次核查${subject}的事实` }),
    contradiction: ({ subject, before, after, evidence }) => ({ trigger: `修订${subject}`, decision: `放弃${subject}中与另一篇笔记矛盾的说法`, alternatives: before, signal: `另一篇笔记写道：${evidence}`, solution: after, verify: `再次检查${subject}的一致性` }),
    merge: ({ subject, before }) => ({ trigger: `关于${subject}和${before}的笔记`, decision: `${before}与${subject}是同一个概念`, alternatives: "保留为两篇笔记", solution: `统一写在${subject}名下`, verify: "重复扫描不再把它们配成一对" }),
  },
};
