import type { en } from "./en";

export const zh: typeof en = {
  commands: {
    provider: { about: "管理模型服务商" },
    "provider list": { about: "列出已保存的服务商和预设" },
    "provider add": {
      about: "按预设保存服务商，可配合 --model、--base-url、--local 和 --context-tokens",
      id: "它的名称（默认与预设相同）",
    },
    "provider remove": { about: "删除服务商" },
    "provider local": { about: "声明某个已保存的服务商只在本机处理笔记" },
    "provider use": { about: "为此设备选择服务商；不指定则使用内置模型", task: "仅用于这种任务" },
    "provider test": { about: "发送一次真实的结构化请求" },
    "provider models": { about: "列出服务提供的模型" },
    embeddings: { about: "选择如何按含义比较笔记" },
    "embeddings show": { about: "显示当前的选择" },
    "embeddings download": { about: "下载内置模型：无需密钥，也不发送任何内容" },
    "embeddings remove": { about: "删除内置模型" },
    "embeddings use": {
      about: "把笔记发送给已保存的服务商的嵌入模型，此后改动的笔记和你的搜索内容也会发送",
      dailyTokens: "每天最多发送多少词元",
    },
    "embeddings off": { about: "停止使用该服务商" },
  },
  actions: { "open-guide": { title: "打开入门向导" } },
  presets: (ids) => `预设：${ids.join("、")}`,
  localities: { local: "本机", remote: "远程", unknown: "未确认是否在本机" },
  builtInName: "内置",
  inUse: (name) => `正在使用：${name}`,
  keyFrom: (variable) => `命令行从 ${variable} 读取它的密钥。`,
  connected: (model, milliseconds) => `${model} 在 ${milliseconds} 毫秒内给出了有效的结构化回复。`,
  downloading: "正在下载模型",
  noEmbeddings: (size) =>
    `目前按名称和文字比较笔记。要加入含义：cognitive-razor embeddings download（${size}）`,
  builtInEmbeddings: "目前按名称、文字和内置模型比较笔记。",
  providerEmbeddings: (provider, tokens) =>
    `目前按名称、文字和 ${provider} 的嵌入比较笔记，每天最多 ${tokens} 个词元。`,
};
