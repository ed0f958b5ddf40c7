import type { en } from "./en";

const seconds = (ms: number): string => Math.max(0.1, ms / 1000).toFixed(1);

export const zh: typeof en = {
  headings: {
    models: "模型",
    notes: "笔记",
    folders: "文件夹",
    privacy: "隐私",
    prompts: "提示词",
    embeddings: "按含义比较",
  },
  save: "保存",
  edit: "编辑",
  remove: "移除",
  advanced: "高级",
  notSaved: (remedy) => `未保存。${remedy}`,
  rules: {
    address: "请填写形如 https://example.org 的网址，其中不能带密码，也不能带 ? 或 # 之后的部分。",
    contact: "请填写一个邮箱或网址，只用 ASCII 字符，不含空格和括号。",
    folder: '请使用仓库内的文件夹，名称不能以点开头，也不能含有 : * ? " < > | # ^ [ ]',
    archive: "归档需要单独的文件夹，其中不能包含各类型笔记的文件夹。",
    template: "模板必须包含 {{name}}，另外只能使用 {{english}} 和 {{type}}。",
    language: "请使用 de、ja、pt-BR 这样的语言标签。",
  },
  expected: {
    count: "请输入大于 0 的整数。",
    optionalCount: "请输入大于 0 的整数，或者留空。",
    seconds: "请输入秒数，最多 86400。",
    prices: "两个价格请都填数字，或者都留空。",
    address: "请输入网址，例如 http://localhost:1234/v1。",
    bareAddress: "请去掉用户名、密码以及 ? 或 # 之后的部分。密钥请填在“API 密钥”中。",
    model: "请输入模型名称，或点击“列出模型”选择。",
    freeName: "请输入一个尚未被其他服务商使用的名称。",
    examples: '请输入 JSON 列表，每一项都要有 "variables"、"data" 和 "reply"。',
  },

  providers: { name: "服务商", desc: "用来撰写笔记的在线服务或本地服务器。" },
  addProvider: "添加服务商",
  editProvider: (name) => `编辑 ${name}`,
  deviceProvider: {
    name: "本设备使用的服务商",
    desc: "每台设备单独选择。除了你在下方指定的较便宜的服务商，任务不会转给其他服务商。",
  },
  exceptions: (count) => `按任务单独指定${count > 0 ? `（${count}）` : ""}`,
  none: "未选择",
  sameProvider: "同上",
  removed: (name) => `${name}（已移除）`,
  saved: (name) => `${name}（已保存）`,
  thisComputer: "本机",

  preset: { name: "服务商", desc: "Ollama、LM Studio 和 llama.cpp 在本机运行，无需密钥。" },
  otherServer: "其他兼容 OpenAI 的服务器",
  address: { name: "地址", desc: "服务器 API 的基础网址。" },
  local: {
    name: "在本机运行",
    desc: "仅当该服务器不会像代理或隧道那样转发内容时才开启。开启后它按免费计，并可读取仅限本地模型的文件夹。",
  },
  key: { name: "API 密钥", desc: "保存在本设备的 Obsidian 密钥库中，不会写入仓库。" },
  model: { name: "模型" },
  listModels: "列出模型",
  pickModel: "选择模型",
  noModels: "服务器没有列出任何模型。请先在服务器上下载或加载模型，或直接输入名称。",
  profileName: { name: "名称", desc: "这个服务商在列表和历史记录中显示的名字。" },
  api: { name: "API 类型" },
  apis: { openai: "兼容 OpenAI", gemini: "Gemini", ollama: "Ollama" },
  limits: {
    contextTokens: { name: "上下文长度", desc: "以 token 计，请求与回复合计。" },
    maxConcurrency: { name: "同时请求数" },
    requestsPerMinute: { name: "每分钟请求数" },
    timeoutSeconds: { name: "超时", desc: "以秒计。" },
  },
  excerptsOnly: { name: "模型太小，不能撰写", desc: "有来源时只从中挑选原句，不自行撰写。" },
  noLimit: "不限",
  prices: {
    input: { name: "输入价格", desc: "每百万 token 的美元价格。" },
    output: { name: "输出价格", desc: "两个价格只适用于此模型。" },
  },
  unknown: "未知",
  capabilities: {
    chat: { name: "支持生成文本" },
    grounded_search: { name: "支持联网搜索" },
    embeddings: { name: "支持向量嵌入" },
  },
  test: "测试连接",
  asking: (place) => `正在等待回复（${place}）…`,
  connected: (model, ms, provenTokens) =>
    `连接正常。${model} 在 ${seconds(ms)} 秒内给出了有效回复` +
    (provenTokens === null ? "。" : `，并完整读取了 ${provenTokens} 个 token 的请求。`),

  noteLanguage: {
    name: "新笔记的语言",
    desc: "用于笔记的名称、标题和正文。为已有笔记添加的内容沿用该笔记的语言。",
  },
  languages: { input: "跟随输入或附加的内容", auto: "跟随 Obsidian" },
  otherLanguage: "或填标签：pt-BR",
  historyRetention: {
    name: "历史保留天数",
    desc: "已结束的任务及其执行记录。仍可撤销的任务不会被删除。留空则永久保留。",
  },
  retention: { name: "快照保留天数", desc: "只要快照还在，任务就可以撤销。留空则永久保留。" },
  forEver: "永久",
  folderOf: (type) => `${type}笔记`,
  vaultRoot: "仓库根目录",
  archiveFolder: { name: "归档", desc: "被合并的笔记会移到这里。" },
  canvasFolder: { name: "概念树", desc: "概念树的白板文件保存在这里。" },

  excludedFolders: {
    name: "排除的文件夹",
    desc: "每行一个。被排除的笔记不会建立索引，也不会发送给模型。",
  },
  excludedTags: { name: "排除的标签", desc: "每行一个，包括其下的嵌套标签。" },
  excludedProperties: {
    name: "排除的属性",
    desc: "每行一个。只写属性名，表示除 false 外的任何值；也可以写成“属性名: 值”。",
  },
  localOnlyFolders: {
    name: "仅限本地模型的文件夹",
    desc: "每行一个。其中的笔记只会发送给在本机运行的模型。",
  },
  examples: {
    folders: "例如：\n日记",
    tags: "例如：\n#私密",
    properties: "例如：\nvisibility: private",
  },

  prompt: { name: "发给模型的指示", desc: "修改只对本仓库生效，模型的回复仍会照常校验。" },
  editPrompt: "编辑提示词",
  resetPrompt: "恢复默认",
  edited: (name) => `${name}（已修改）`,
  promptParts: {
    instruction: { name: "指令", desc: "每次都会发送。{{双花括号}} 中的内容会按任务填入。" },
    context: { name: "请求", desc: "放在笔记内容和你的输入之后。" },
    schema: { name: "字段说明的引言", desc: "放在回复字段的列表之前。" },
    examples: { name: "示例", desc: "请求与回复的范例，格式为 JSON。" },
  },

  builtIn: {
    name: "内置嵌入模型",
    desc: "没有向量嵌入时，只按名称和用词比较笔记；有了它还能比较含义。只需从 huggingface.co 下载一次，在本设备上运行。",
  },
  download: (size) => `下载（${size}）`,
  cancel: "取消",
  downloading: (share) => `正在下载… ${share}`,
  downloaded: "已下载，正在使用。",
  downloadedUnused: "已下载。目前使用的是服务商的向量嵌入。",
  embeddings: {
    name: "服务商的向量嵌入",
    desc: "代替内置模型。所有未被排除的笔记都会发送给服务商，修改后会再次发送。",
  },
  setUp: "设置",
  change: "更改",
  switchOn: "开启",
  switchOff: "关闭",
  embeddingsOn: (provider, dailyTokens) =>
    `已在本设备开启：${provider}，每天最多 ${dailyTokens} 个 token。`,
  noEmbedder: "还没有支持向量嵌入的服务商。请先在“模型”中添加。",
  embeddingProvider: { name: "服务商" },
  embeddingModel: { name: "嵌入模型" },
  embeddingModelNeeded: "请输入服务器上已有的嵌入模型的名称。",
  dailyCap: { name: "每日上限", desc: "以 token 计，超出的部分留到第二天。本地模型不受此限。" },
  showCost: "查看费用",
  counting: "正在统计笔记，不会发送任何内容…",
  cost: ({ notes, tokens, usd }, place) =>
    `${notes} 篇笔记（约 ${tokens} 个 token）将发送到：${place}。` +
    (usd === null
      ? "此模型的价格未知。"
      : usd === 0
        ? "不产生费用。"
        : `费用${usd < 0.01 ? "不足 0.01" : `约为 ${usd.toFixed(2)}`} 美元。`),

  cliFlags: {
    json: "以 JSON 输出",
    wait: "等任务结束后再输出",
  },

  guide: {
    title: "连接模型",
    intro: "先选择用来写笔记的模型，再输入第一个概念。测试只发送示例请求，不含你的任何笔记。",
    proceed: "测试并继续",
    ready: (model) => `${model} 已就绪。在侧边栏输入一个概念，然后按回车。`,
  },
};
