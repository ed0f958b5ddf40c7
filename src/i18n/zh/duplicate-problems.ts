import type { duplicateProblems as english } from "../en/duplicate-problems";
import { listOf } from "../../core/words/format";
import type { ProblemWording } from "../wording";

export const duplicateProblems: ProblemWording<keyof typeof english> = {
  "dedup-locked": ({ path, others }) =>
    `${path} 很可能与 ${listOf(others, "、")} 重复，已被锁定。请先合并、保留其一或标记为不同，再重试。`,
  "too-few-notes": () => "至少需要两篇不同的笔记。",
  "same-note": ({ path }) =>
    `这些名称指向同一篇笔记 ${path}（例如符号链接及其目标）。请选择两篇不同的笔记。`,
  "symlinked-note": ({ path, link }) =>
    `${link} 是指向 ${path} 的符号链接，归档后它将失效，因此未作任何改动。请改为保留 ${path}，或先删除该符号链接，再重试。`,
  "changed-since-review": () =>
    "提出合并之后，其中一篇笔记又被修改了，因此未写入任何内容。请重试以获得新的提案。",
  "link-not-redirectable": ({ path, link }) =>
    `${path} 中的链接“${link}”无法改为指向保留的笔记，因此未作任何改动。请给那篇笔记换一个不含 # ^ [ ] | 的名称，或手动修改该链接后重试。`,
  "ruling-not-found": () => "它们并未被标记为不同。",
  "embedding-cap": ({ dailyTokens }) =>
    `已达到今天 ${dailyTokens} 个嵌入词元的上限。在明天或你提高上限之前，其余笔记只按文字匹配。`,
  "embeddings-withheld": () =>
    "试运行和预览不会发送笔记做嵌入，因此新建或改动过的笔记只按文字匹配。",
  "embeddings-unconfirmed": ({ provider }) =>
    `“${provider}”的嵌入模型已更改，所有笔记都需要重新发送。请重新开启它的嵌入，查看费用并确认。`,
};
