import type { ProblemWording } from "../../ports/problem";
import type { noteProblems as english } from "../en/note-problems";

export const noteProblems: ProblemWording<keyof typeof english> = {
  "broken-frontmatter": ({ path, line, detail }) =>
    `无法读取 ${path} 的属性，第 ${line} 行有误：${detail}。请修正该行后重试。`,
  "stray-properties": ({ path }) =>
    `Obsidian 读不到 ${path} 的属性，因此未作改动。请删除开头“---”之前的空行和空格，确认属性以一行“---”结束，然后重试。如果那几行只是正文，请在其上方加一个标题。`,
  "entangled-properties": ({ path, keys }) =>
    `在 ${path} 中设置 ${keys.join("、")} 会影响其他属性，因此未作改动。请把每个属性按“名称: 值”单独写成一行，不要使用 YAML 锚点或嵌套属性，然后重试。`,
  "text-has-properties": () =>
    "新文字开头的属性与笔记现有的不同，而这里只能替换正文。请从文字中删去属性，并直接在笔记中修改它们。",
  "text-not-safe": () =>
    "新文字中的代码、注释或 HTML 相互交错，无法确保安全，因此未写入。请闭合其中的代码块和注释，或重新生成。",
};
