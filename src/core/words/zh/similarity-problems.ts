import type { similarityProblems as english } from "../en/similarity-problems";
import type { ProblemWording } from "../../../i18n/wording";

export const similarityProblems: ProblemWording<keyof typeof english> = {
  "embedder-changed": ({ embedder }) =>
    `嵌入模型 ${embedder} 返回的向量与已保存的不匹配，服务器可能在同一名称下换了模型。请在设置中填写新模型的名称，或删除插件文件夹中的 data/vectors，然后重新扫描。`,
};
