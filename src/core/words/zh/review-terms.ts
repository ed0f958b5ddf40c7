import type { Difference } from "../../queue/task-handler";
import type { reviewTerms as english } from "../en/review-terms";
import { clipped, listOf } from "../format";

const DIFFERENCES: Record<Difference, string> = {
  number: "数字",
  negation: "肯定与否定",
  name: "名称",
  link: "链接",
  wording: "内容",
};

export const reviewTerms: typeof english = {
  hunk: {
    shrinks: "会丢失你的部分文字",
    changesCode: "会改动代码或要加载的地址",
    moves: (below) => (below ? `移到“${clipped(below)}”之后` : "移到开头"),
    leftOut: "未收入",
    coveredBy: "对应的句子",
    yours: "你的",
    tasks: "任务的",
    absent: "（已删除）",
  },
  doubtAbout({ coveredBy, differs = [] }) {
    if (differs.length === 0) return "";
    if (coveredBy === undefined) return "没有对应的句子";
    return `两句的${differs.map((one) => DIFFERENCES[one]).join("、")}不同`;
  },
  losses: {
    text: "文字",
    link: "链接",
    tag: "标签",
    property: "属性",
    anchor: "链接所指的标题或块将不复存在",
    unchecked: "未能改指，请自行检查（查询或无法读取的文件）",
  },
  partlyUndone: "已部分撤销",
  spared: (paths) => `部分完成：${listOf(paths, "、")} 中你后来写下或改过的文字已保留`,
};
