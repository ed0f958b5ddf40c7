import type { Reason } from "../../core/similarity/reasons";
import type { duplicateTerms as english } from "../en/duplicate-terms";
import { money } from "../../core/expression/figures";

function reason(why: Reason): string {
  switch (why.kind) {
    case "same-name":
      return "名称相同";
    case "alias":
      return `都叫“${why.name}”`;
    case "same-stem":
      return `除限定语外都叫“${why.name}”`;
    case "acronym":
      return `${why.acronym} 是 ${why.name} 的缩写`;
    case "similar-name":
      return "名称相近";
    case "same-text":
      return "正文相同";
    case "shared-words":
      return why.words.length > 0 ? `共同用词：${why.words.join("、")}` : "用词相近";
    case "meaning":
      return "含义相近";
  }
}

export const duplicateTerms: typeof english = {
  reasons: (reasons) => reasons.map(reason).join("；"),
  stages: { reading: "正在读取笔记", embedding: "正在生成嵌入", matching: "正在比对笔记" },
  losses: {
    text: "文字",
    link: "链接",
    tag: "标签",
    property: "属性",
    anchor: "链接所指的标题或块将不复存在",
    unchecked: "未能改指，请自行检查（查询或无法读取的文件）",
  },
  embeddingCost: ({ notes, tokens, usd }, provider) =>
    `将向 ${provider} 发送 ${notes} 篇笔记：约 ${tokens} 个词元，${usd === null ? "价格未知" : money(usd)}。`,
};
