import type { ProblemWording } from "../../ports/problem";
import type { FlawWording } from "../en/type-problems";

const FLAWS: FlawWording = {
  name: (key) => `${key} 需要填写类型名称：最多 40 个文字、数字、空格或连字符，以文字开头。`,
  folder: () => "folder 必须是库内、归档文件夹之外的文件夹，例如 厨房/菜谱。",
  "too-long": (limit) => `类型笔记最多 ${limit} 个字符。请删减。`,
  "no-sections": () => "该类型没有小节。请添加标题（如 ## 起源），并在其下说明要写什么。",
  "open-fence": () => "这个代码块没有结束，遮住了其后的小节。请补上结束标记。",
  heading: (heading) =>
    `“${heading}”不能用作小节标题。请改用不含链接的普通文字，且不要与核查小节同名。`,
  "repeated-heading": (heading) => `“${heading}”与前面的小节重复。请改名或删除其中一个。`,
  "unknown-child": (name) =>
    `该条目以指向 ${name} 的链接开头，但没有这个类型。请添加该类型、改链其他类型，或让条目以文字开头。`,
  "mixed-children": (name) => `一个小节只能列出一种类型的子概念。请为 ${name} 另设小节。`,
  "defined-twice": (other) => `${other} 也定义了这个类型。请删除其中一篇，或改用别的 razorType。`,
};

export const typeProblems = {
  "bad-type-note": ({ path, line, flaw, detail }) =>
    `${path} 第 ${line} 行：${FLAWS[flaw](detail)}`,
  "bad-headings-note": ({ path, line, flaw }) =>
    flaw === "language"
      ? `${path} 第 ${line} 行：razorHeadings 需要一个语言标签，例如 de 或 pt-BR。`
      : `${path} 第 ${line} 行未被采用。请写成“- Purpose = Zweck”的形式，只用普通文字，不带 Markdown。`,
  "unknown-type": ({ nodeType, known }) =>
    `没有类型 ${nodeType}。请恢复它的类型笔记，或改用 ${known.join("、")} 之一。`,
  "type-unconfirmed": ({ nodeType, path }) =>
    `${path} 定义了类型 ${nodeType}，其文字将作为给模型的指令。请先阅读，再确认启用。`,
  "type-note-protected": ({ path }) =>
    `${path} 是（或将变成）类型笔记或标题笔记，只能由你亲自修改。请直接编辑它。`,
} satisfies Partial<ProblemWording>;
