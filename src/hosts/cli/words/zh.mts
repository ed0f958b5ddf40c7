import type { en } from "./en.mts";

export const zh: typeof en = {
  help: {
    program: "用任意模型把概念写成带类型的笔记，所做的一切都可以撤销。",
    exitCodes: "\n退出码：0 完成；1 任务失败、被拒绝或等待决定；2 用法错误。",
    headings: {
      "Usage:": "用法：",
      "Arguments:": "参数：",
      "Options:": "选项：",
      "Global Options:": "通用选项：",
      "Commands:": "命令：",
    },
    help: "显示帮助",
    version: "显示版本",
    vault: "笔记所在的文件夹（默认为当前文件夹所在的仓库）",
    configDir: "仓库的 Obsidian 配置文件夹（有多个时使用）",
    json: "输出一个 JSON 文档；进度和错误写到 stderr",
    yes: "每个问题都采用默认答案",
    dryRun: "只显示差异，不写入（仍会调用模型）",
    preview: "只显示将发送哪些笔记、发往何处，不做任何事",
    baseUrl: "本次使用该地址的服务；密钥取自 RAZOR_API_KEY",
    local: "声明本次运行或 provider add 所用的服务只在本机处理笔记",
    embeddingLocal:
      "对 --embedding-url 作同样的声明（当 --base-url 或 --provider 指定了另一个服务时）",
    model: "服务上的模型；单独使用时指定另一个内置模型（模型库名称或 GGUF 文件）",
    api: "服务的 API 类型",
    provider: "本次使用这个已保存的服务商",
    contextTokens: "模型的上下文长度",
    excerptsOnly: "模型太小，不能撰写，只从来源中挑选原句",
    concurrency: "同时运行的任务数",
    lang: "消息的语言；noteLanguage 未能确定时也是笔记的语言",
    install: "把插件复制到仓库中",
    embeddingUrl: "本次使用该服务的嵌入",
    embeddingModel: "它的嵌入模型",
    maxTokens: "本次运行的 token 预算",
    maxUsd: "本次运行的美元预算",
    estimate: "预估一条命令的花费，不调用模型",
  },
  noVault: (path) => `${path} 不是文件夹。请先创建它，或用 --vault 指定别的文件夹。`,
  configDirs: (names) =>
    `此仓库有多个配置文件夹（${names.join("、")}）。请用 --config-dir 指定一个。`,
  innerRules: (folder, outer, rules) =>
    `${folder} 有自己的规则，而它所在的仓库 ${outer} 没有：${rules.join("；")}。请用 config 或 budget 加 --vault "${outer}" 把它们加到该仓库，或加 --vault "${folder}" 在此处删除。`,
  innerData: (folder, outer) =>
    `正在使用仓库 ${outer}。要查看保存在 ${folder} 中的历史和队列，请加上 --vault "${folder}"。`,
  yesNo: (byDefault) => (byDefault ? "[Y/n]" : "[y/N]"),
  replacePlugin: (name) => `同一 id 下已安装了另一个插件（“${name}”）。保留副本并替换它吗？`,
  progress: {
    installing: "正在安装模型运行环境",
    downloading: "正在下载模型",
    converting: "正在转换模型",
    loading: "正在加载模型",
    reading: "阅读中",
    writing: (tokens) => `${tokens} 个词元`,
    retrying: (seconds) => `${seconds} 秒后重试。`,
    waitingForOther: "另一个 Cognitive Razor 正在处理此仓库。",
    builtIn: (model) =>
      `尚未选择服务商，将在本机运行 ${model}。这么小的模型可以从来源中挑选原句；自行撰写时会弄错事实，也写不好中文。想得到值得保存的笔记，请看：cognitive-razor provider --help`,
  },
  dryRun: "试运行：未写入任何内容。",
  installed: (folder) =>
    `已安装到 ${folder}。请在 Obsidian 的“设置 > 第三方插件”中启用 Cognitive Razor。`,
  notInstalled: "未安装任何内容。",
};
