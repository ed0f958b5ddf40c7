import type { noteProblems as english } from "../en/note-problems";
import type { ProblemWording } from "../../../i18n/wording";

export const noteProblems: ProblemWording<keyof typeof english> = {
  "broken-frontmatter": ({ path, line, detail }) =>
    `无法读取 ${path} 的属性，第 ${line} 行有误：${detail}。请修正该行后重试。`,
  "stray-properties": ({ path }) =>
    `Obsidian 读不到 ${path} 的属性，因此未作改动。请删除开头“---”之前的空行和空格，确认属性以一行“---”结束，然后重试。如果那几行只是正文，请在其上方加一个标题。`,
  "entangled-properties": ({ path, keys }) =>
    `在 ${path} 中设置 ${keys.join("、")} 会影响其他属性，因此未作改动。请把每个属性按“名称: 值”单独写成一行，不要使用 YAML 锚点或嵌套属性，然后重试。`,
  "source-gone": ({ path }) =>
    `来源 ${path} 已被删除或移动，因此未写入。请把它放回原处后重试，或重新发起并选择来源。`,
  "source-empty": ({ path }) =>
    `来源 ${path} 没有可依据的正文，因此未写入。请补上正文后重试，或不再把它列为来源。`,
  "source-unclear": ({ path, link, choices }) =>
    choices.length > 0
      ? `${path} 的 sources 属性中，${link} 可能指向不止一篇笔记，因此未写入。请把它改为 ${choices.join(" 或 ")}，然后重试。`
      : `${path} 的 sources 属性中，${link} 没有指向任何 Markdown 笔记，因此未写入。请修正该链接；如果不需要这个来源，请删去它，然后重试。`,
  "text-has-properties": () =>
    "新文字开头的属性与笔记现有的不同，而这里只能替换正文。请从文字中删去属性，并直接在笔记中修改它们。",
  "text-not-safe": () =>
    "新文字中的代码、注释或 HTML 相互交错，无法确保安全，因此未写入。请闭合其中的代码块和注释，或重新生成。",
};
