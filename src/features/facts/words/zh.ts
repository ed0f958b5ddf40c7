import type { facts as english } from "./en";

export const facts: typeof english = {
  sources: {
    provider: "服务商的联网搜索",
    wikipedia: "维基百科",
    searxng: "你的 SearXNG",
    vault: "你的资料笔记",
  },
  checkSelection: "核查所选内容中的事实",
  dialog: {
    title: (name) => `核查“${name}”中的事实`,
    source: "证据来源",
    cost: (claims) => `共 ${claims} 条陈述，每条需要一次搜索和一次模型调用。`,
    billed: "服务商会在 token 之外对搜索另行计费。",
    promise: "结果会写入单独的 Verification 一节，你的文字保持不变。",
    returnsToDraft: "这篇常青笔记会回到草稿状态，之后可一键重新设为常青。",
    confirm: "核查事实",
  },
  panel: {
    noNote: "打开一篇笔记即可核查事实",
    unchecked: "尚未核查",
    uncheckedHint: "每个句子都会得到一个结论，并附上所依据的来源。",
    checkedAt: (when) => `核查于 ${when}`,
    changedSince: "核查之后，正文有改动。",
    check: "核查事实",
    checkAgain: "重新核查",
    certify: "设为常青",
    revise: "修订…",
    suggestions: "Google 搜索建议",
  },
  changedSince: "之后有改动",
  correction: (claim, quotes) =>
    [
      `事实核查驳斥了这条陈述。请更正它，其余内容不要改动：“${claim}”`,
      ...quotes.map((quote) => `来源写道：“${quote}”`),
    ].join("\n"),

  settings: {
    heading: "事实核查",
    source: {
      name: "证据来源",
      desc: "到哪里查证陈述。OpenAI 和 Gemini 能自行搜索，其他来源可搭配任何模型。",
    },
    folder: {
      name: "资料笔记文件夹",
      desc: "以你自己的阅读资料为证据。使用本地模型时，任何内容都不会离开本机。",
    },
    wikipediaUrl: { name: "维基百科地址", desc: "留空则跟随笔记的语言。" },
    contact: {
      name: "提供给维基百科的联系方式",
      desc: "随每次请求发送的邮箱或网址。填写后每分钟可请求 200 次，否则只有 10 次。",
    },
    searxngUrl: { name: "SearXNG 地址", desc: "你自己的实例，须开启 JSON 格式。" },
    grounding: "允许 Gemini 联网搜索（Grounding）",
  },
};
