import type { serviceProblems as english } from "../en/service-problems";

const said = (detail: string): string => (detail ? `服务器的说明：“${detail}”` : "");

function duration(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  if (seconds < 120) return `${seconds} 秒`;
  return seconds < 7200 ? `${Math.ceil(seconds / 60)} 分钟` : `${Math.ceil(seconds / 3600)} 小时`;
}

const UNSUPPORTED = {
  "no-weights": "不含 GGUF 或 safetensors 格式的权重",
  architecture: "不是标准的 Llama 架构，无法自动转换",
  tokenizer: "使用的不是 SmolLM 的分词器，无法自动转换",
  "not-chat": "没有对话模板，无法遵循指令",
  split: "被拆分成了多个 GGUF 文件",
};

export const serviceProblems: typeof english = {
  "rate-limited": ({ provider, waitMs }) =>
    `发往服务商“${provider}”的请求过于频繁。请${waitMs === null ? "稍后" : `在 ${duration(waitMs)}后`}重试，或调低每分钟请求数。`,
  "server-error": ({ provider, status, detail }) =>
    `服务商“${provider}”的服务器出错（HTTP ${status}）。请稍后重试。${said(detail)}`,
  unreachable: ({ provider, address, detail }) =>
    `无法通过 ${address} 连接服务商“${provider}”（${detail}）。请检查地址和网络，并确认服务器正在运行。`,
  "timed-out": ({ provider, seconds }) =>
    `服务商“${provider}”未在 ${duration(seconds * 1000)}内回复。请重试、延长超时时间，或换用更快的模型。`,
  "credit-exhausted": ({ provider, detail }) =>
    `服务商“${provider}”的余额或当日配额已用完。请充值或等配额恢复后再继续。${said(detail)}`,
  "key-rejected": ({ provider, detail }) =>
    `服务商“${provider}”拒绝了 API 密钥。请确认密钥仍然有效，且有权使用该模型。${said(detail)}`,
  "key-missing": ({ provider }) =>
    `服务商“${provider}”需要 API 密钥，但没有找到。请在服务商设置中选择密钥；使用命令行时，请设置密钥的环境变量。`,
  "key-malformed": ({ provider }) =>
    `服务商“${provider}”的 API 密钥中含有换行或其他不应出现的字符。请重新复制密钥。`,
  "invalid-address": ({ provider }) =>
    `服务商“${provider}”的接口地址不是有效的网址。请填写类似 http://localhost:1234/v1 的地址。`,
  "password-in-address": ({ provider }) =>
    `服务商“${provider}”的接口地址中含有用户名、密码或 ?、# 之后的部分，密钥放在那里并不安全。请删除这部分，并在服务商设置中选择密钥；在命令行中则用环境变量提供。`,
  "locality-unknown": ({ provider, model }) =>
    model === undefined
      ? `尚不清楚服务商“${provider}”是把笔记留在本机还是转发出去，因此没有发送任何内容。如果它只在本机处理，请加以确认；否则请为仅限本地的笔记选择本地模型。`
      : `无法遵守以美元计的预算，因此没有发送任何内容：服务商“${provider}”是否在本机运行？如果不是，${model} 的价格是多少？请确认它在本机运行，或把该模型加入价格表，或改用 token 上限。`,
  "model-forwarded": ({ provider, model }) =>
    `服务商“${provider}”会把 ${model} 的请求转发到其他主机，而这个请求是为本地模型准备的，因此没有发送。请选择在本机运行的模型，或重试以把它当作远程模型使用。`,
  "inner-vault": ({ folder, outer }) =>
    `${folder} 位于仓库 ${outer} 之内，这样会绕过该仓库的隐私规则、预算上限和链接。如果 ${outer} 并不是你的仓库，只是曾在那里运行命令而留下了多余的 .obsidian 文件夹，请删除该文件夹，并在此处重新设置其中的规则或上限。否则请改用 --vault "${outer}"，或把此文件夹移出该仓库。此文件夹中已保存的内容仍可用 history 和 queue 查看，用 undo 撤销。`,
  "wrong-address": ({ provider, status, address, suggestion }) =>
    `服务商“${provider}”在 ${address} 没有对应的接口（HTTP ${status}）。${suggestion ? `请试着把接口地址改为 ${suggestion}。` : "请检查接口地址和 API 类型。"}`,
  "not-an-api": ({ provider, status, address }) =>
    `${address} 返回的是网页、重定向或其他内容，而不是模型的回复（HTTP ${status}）。请检查服务商“${provider}”的接口地址和 API 类型，以及途中是否有代理或登录页面。`,
  "model-not-found": ({ provider, model, detail }) =>
    `服务商“${provider}”没有名为“${model}”的模型。请更正名称，或先在服务器上下载、加载该模型。${said(detail)}`,
  "request-rejected": ({ provider, status, detail }) =>
    `服务商“${provider}”拒绝了请求（HTTP ${status}）。请检查其设置，或换用其他模型。${said(detail)}`,
  "embedded-unavailable": ({ provider }) =>
    `服务商“${provider}”使用内置模型，而内置模型只能在命令行中运行。请选择其他服务商。`,
  "out-of-tokens": () =>
    "下一次调用可能超出这项工作的 token 限额，因此没有发出。请提高限额，或减少文字。",
  "prompt-too-long": ({ provider, promptTokens, contextTokens }) =>
    `请求约有 ${promptTokens} 个 token，而服务商“${provider}”的上下文只有 ${contextTokens} 个，容不下回复，因此没有发送。请缩短文本，或在模型允许的范围内调大上下文长度。`,
  "context-overflow": ({ provider, detail }) =>
    `请求超出了服务商“${provider}”的模型所能接受的长度。请在服务器上调大上下文长度，或把服务商设置中的上下文长度改成与之一致。${said(detail)}`,
  "prompt-cut": ({ provider, keptTokens }) =>
    `服务商“${provider}”只读取了请求中的 ${keptTokens} 个 token，其余部分被悄悄丢弃。请在服务器上调大上下文长度。如果用的是 Ollama，请改用其原生 API 类型，它会自动设置长度。`,
  "model-refused": ({ provider }) =>
    `服务商“${provider}”的模型拒绝回答，或回复被内容过滤拦截。请换个说法，或换用其他模型。`,
  "reasoning-only": ({ provider }) =>
    `服务商“${provider}”的模型只返回了思考过程，没有给出答案。请在服务器上关闭思考模式，或换用其他模型。`,
  "reply-cut-short": ({ provider, outputTokens }) =>
    `服务商“${provider}”的回复在 ${outputTokens} 个 token 处被截断，因此未被采用。请调大上下文长度，或换用其他模型。`,
  "invalid-reply": ({ provider, errors }) =>
    `服务商“${provider}”的模型没有给出有效的回复（${errors.join("；")}）。请重试，或换用能力更强的模型。`,

  "embedded-platform": ({ platform }) =>
    `内置模型没有适用于这类电脑（${platform}）的运行时。请改为配置一个模型服务商。`,
  "embedded-install": ({ detail }) =>
    `npm 未能安装内置模型的运行时（${detail}）。请确认 npm 可用且能连上软件源，然后重试。`,
  "embedded-model-name": ({ model }) =>
    `“${model}”既不是本机上的 .gguf 文件，也不是 Hugging Face 上的模型名称。请填写文件路径、owner/repo 或 owner/repo/file.gguf。`,
  "embedded-model-unavailable": ({ model }) =>
    `Hugging Face 上没有可供你下载的“${model}”。请检查拼写；如果是私有或受限模型，请把 HF_TOKEN 设为有访问权限的令牌。`,
  "embedded-model-unsupported": ({ model, reason }) =>
    `“${model}”${UNSUPPORTED[reason]}。请指定一个单文件 GGUF 格式的指令模型：填写文件路径或 owner/repo/file.gguf。`,
  "embedded-download": ({ model, detail }) =>
    `未能下载“${model}”（${detail}）。请检查网络；如果设置了 HF_ENDPOINT 或 HF_TOKEN，也请一并检查。重试时会从中断处继续。`,
  "embedded-checksum": ({ file }) => `下载的 ${file} 与校验和不符，已被删除。请重试。`,
  "embedded-cache": ({ folder, detail }) =>
    `无法把内置模型存入 ${folder}（${detail}）。请腾出磁盘空间，或把 RAZOR_CACHE_DIR 设为可写入的文件夹。`,
  "embedded-load": ({ path, detail }) =>
    `无法从 ${path} 加载内置模型（${detail}）。如果已损坏，请删除后重新下载；如果内存不足，请换用更小的模型。`,
  "embedded-context": ({ promptTokens, contextTokens }) =>
    `请求占用 ${promptTokens} 个词元，而内置模型连同回复最多容纳 ${contextTokens} 个。请缩短文本，或配置上下文更长的模型服务商。`,

  "embeddings-not-offered": ({ provider }) =>
    `服务商“${provider}”未启用嵌入功能，因此没有发送任何内容。如果它的服务器支持嵌入，请在其能力中加入“embeddings”；否则请改用其他服务商或内置嵌入模型。`,
  "embeddings-unsupported": ({ provider, detail }) =>
    `服务商“${provider}”无法用这个模型生成嵌入向量。请选择嵌入模型；如果使用 llama.cpp，请在启动服务器时加上 --embeddings。服务器的答复：“${detail}”`,
  "embedding-cap": ({ dailyTokens }) =>
    `已达到今天 ${dailyTokens} 个嵌入词元的上限。在明天或你提高上限之前，其余笔记只按文字匹配。`,
  "not-compared": () =>
    "正文已保存但尚未写入，因为无法按语义与你的笔记比较。请在嵌入恢复后重试，或关闭嵌入后重试。正文不会再次计费。",
  "embeddings-withheld": () =>
    "试运行和预览不会发送笔记做嵌入，因此新建或改动过的笔记只按文字匹配。",
  "embeddings-unconfirmed": ({ provider }) =>
    `“${provider}”的嵌入模型已更改，所有笔记都需要重新发送。请重新开启它的嵌入，查看费用并确认。`,
  "embedder-changed": ({ embedder }) =>
    `嵌入模型 ${embedder} 返回的向量与已保存的不匹配，服务器可能在同一名称下换了模型。请在设置中填写新模型的名称，或删除插件文件夹中的 data/vectors，然后重新扫描。`,
  "invalid-embeddings": ({ provider }) =>
    `服务商“${provider}”没有为每段文本返回一个可用的向量，因此全部未予保存。请确认所选模型是嵌入模型。`,
  "embedding-download": ({ host, detail }) =>
    `未能从 ${host} 下载内置嵌入模型（${detail}）。请检查网络后重试，或改用服务商的嵌入功能。`,
  "embedding-checksum": ({ host }) =>
    `${host} 返回的内容不是内置嵌入模型，因此未予保存。请检查网络中是否有代理或登录页面，然后重试。`,

  "no-evidence-source": ({ provider }) =>
    `核查事实需要 grounded_search 能力，而服务商“${provider}”不能自行联网搜索。请为它搭配一个证据来源：维基百科、你自己的 SearXNG，或库中存放资料笔记的文件夹；也可以改用能搜索的服务商（OpenAI 或 Gemini）。`,
  "grounding-not-accepted": ({ provider }) =>
    `服务商“${provider}”通过 Grounding with Google Search 搜索，该功能另有条款，目前未开启。请在设置中开启，或改用维基百科、你自己的 SearXNG、库中的资料笔记文件夹。`,
  "search-skipped": ({ provider }) =>
    `服务商“${provider}”未经搜索就作了回答，不能算核查，因此没有写入任何内容。请重试，或改用其他证据来源。`,
  "no-source-notes": ({ folder }) =>
    `${folder || "库"}中没有可作证据的笔记。笔记不能为自己作证，已排除的笔记也不算。请在其中添加资料笔记，或另选文件夹。`,
  "local-only-evidence": ({ path }) =>
    `${path} 所在的文件夹仅限本地模型，而搜索会把其中的陈述发到本机之外。请用本地模型，对照资料笔记文件夹来核查。`,
  "evidence-address": ({ service }) =>
    `${service} 的地址未填写或无法使用。请填写形如 https://example.org 的地址，其中不能带密码。`,
  "evidence-refused": ({ service, address, status, detail }) =>
    `${address} 上的 ${service} 没有返回搜索结果（HTTP ${status}）。请确认地址无误。${detail && `它的回复是：“${detail}”`}`,
  "evidence-busy": ({ service, waitMs }) =>
    `${service} 收到的请求过多。请${waitMs === null ? "稍后" : `在 ${Math.ceil(waitMs / 1000)} 秒后`}重试，已核查的陈述会保留。`,
  "evidence-down": ({ service, address, detail }) =>
    `${address} 上的 ${service} 未能完成搜索（${detail}）。请检查地址和网络后重试，已核查的陈述会保留。`,
  "searxng-json-off": ({ address }) =>
    `${address} 上的 SearXNG 拒绝以 JSON 回复。请在它的 settings.yml 中把 json 加入 search.formats，然后重启。`,
};
