import type { ProblemWording } from "../../ports/problem";
import type { embeddingProblems as english } from "../en/embedding-problems";

export const embeddingProblems: ProblemWording<keyof typeof english> = {
  "embeddings-not-offered": ({ provider }) =>
    `服务商“${provider}”未启用嵌入功能，因此没有发送任何内容。如果它的服务器支持嵌入，请在其能力中加入“embeddings”；否则请改用其他服务商或内置嵌入模型。`,
  "embeddings-unsupported": ({ provider, detail }) =>
    `服务商“${provider}”无法用这个模型生成嵌入向量。请选择嵌入模型；如果使用 llama.cpp，请在启动服务器时加上 --embeddings。服务器的答复：“${detail}”`,
  "embedding-cap": ({ dailyTokens }) =>
    `已达到今天 ${dailyTokens} 个嵌入词元的上限。在明天或你提高上限之前，其余笔记只按文字匹配。`,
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
};
