import type { consistencyProblems as english } from "../en/consistency-problems";
import type { ProblemWording } from "../wording";

export const consistencyProblems: ProblemWording<keyof typeof english> = {
  "summary-too-long": ({ limit }) =>
    `更新摘要超过了 ${limit} 个字符。请缩短它：检查读的是笔记原文。`,
  "no-map-note": ({ name }) =>
    `地图笔记“${name}”不存在。请创建地图和原则笔记，或在设置中指定你自己的笔记。`,
};
