import type { embeddingProblems as english } from "../en/embedding-problems";
import type { ProblemWording } from "../../../i18n/wording";

export const embeddingProblems: ProblemWording<keyof typeof english> = {
  "embeddings-not-offered": ({ provider }) =>
    `服务商“${provider}”未启用嵌入功能，因此没有发送任何内容。如果它的服务器支持嵌入，请在其能力中加入“embeddings”；否则请改用其他服务商或内置嵌入模型。`,
  "embeddings-unsupported": ({ provider, detail }) =>
    `服务商“${provider}”无法用这个模型生成嵌入向量。请选择嵌入模型；如果使用 llama.cpp，请在启动服务器时加上 --embeddings。服务器的答复：“${detail}”`,
  "invalid-embeddings": ({ provider }) =>
    `服务商“${provider}”没有为每段文本返回一个可用的向量，因此全部未予保存。请确认所选模型是嵌入模型。`,
  "embedding-download": ({ host, detail }) =>
    `未能从 ${host} 下载内置嵌入模型（${detail}）。请检查网络后重试，或改用服务商的嵌入功能。`,
  "embedding-checksum": ({ host }) =>
    `${host} 返回的内容不是内置嵌入模型，因此未予保存。请检查网络中是否有代理或登录页面，然后重试。`,
};
