import type { ProblemWording } from "../../ports/problem";
import type { modelProblems as english } from "../en/model-problems";

const said = (detail: string): string => (detail ? `服务器的说明：“${detail}”` : "");

function duration(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  if (seconds < 120) return `${seconds} 秒`;
  return seconds < 7200 ? `${Math.ceil(seconds / 60)} 分钟` : `${Math.ceil(seconds / 3600)} 小时`;
}

export const modelProblems: ProblemWording<keyof typeof english> = {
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
};
