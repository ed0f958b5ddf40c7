import type { ProblemWording } from "../../ports/problem";
import type { evidenceProblems as english } from "../en/evidence-problems";

export const evidenceProblems: ProblemWording<keyof typeof english> = {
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
