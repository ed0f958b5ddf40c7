import type { ProblemWording } from "../wording";
import { lessons } from "../../features/lessons/words/zh";

const partNames: Partial<Record<string, string>> = lessons.parts;

export const lessonProblems = {
  "candidate-malformed": ({ path, line, fault, detail }) =>
    `${path} 第 ${line} 行：${
      {
        unclosed: "候选注释没有闭合。请以 --> 结尾。",
        json: `候选注释不是合法的 JSON（${detail}）。请检查逗号，并使用半角引号。`,
        field:
          detail === "stage"
            ? '候选需要 "stage"：req、plan、work 或 review。'
            : `候选的 "${detail}" 必须是文本（alternatives 和 pointers 可以是文本列表）。`,
        "too-long": `候选注释超过 ${detail} 个字符。请缩短。`,
      }[fault]
    }`,
  "lesson-private": ({ path }) =>
    `这条内容来自 ${path}，而并非所有模型都能看到该笔记。请把它保存为经验（会保持同样的私密性），或从线索中去掉该笔记。`,
  "lesson-incomplete": ({ title, parts }) =>
    `“${title}”缺少${parts.map((part) => partNames[part] ?? part).join("、")}，因此没有写入。请补全，或不选这条经验。`,
  "no-candidates": () => "没有可沉淀的内容。请至少选择一条候选。",
  "no-lesson-plan": () => "没有等待确认的方案。请先沉淀一些候选。",
  "no-correction": () => "没有等待说明原因的更正。若仍想保留一条判断，请使用“记住”。",
} satisfies Partial<ProblemWording>;
