import type { CapScope } from "../../budget/caps";
import type { ProblemWording } from "../../ports/problem";
import { amount } from "./budget";

const CAPS: Record<CapScope, readonly [string, string]> = {
  day: ["今日预算", "请提高上限或等到明天"],
  month: ["本月预算", "请提高上限或等到下个月"],
  group: ["单项工作的预算", "请提高上限"],
  run: ["本次运行的预算", "请用 --max-tokens 或 --max-usd 放宽上限"],
};

export const budgetProblems = {
  "budget-exceeded": ({ scope, unit, limit, spent, needed }) =>
    `下一次调用最多需要 ${amount(unit, needed)}，而${CAPS[scope][0]}（${amount(unit, limit)}）只剩 ${amount(unit, Math.max(0, limit - spent))}，因此没有发出。${CAPS[scope][1]}，然后继续。`,
  "count-not-kept": ({ detail }) =>
    `已设置上限，但本设备无法保存自己的花费记录（${detail}），因此未发送任何内容。请让该文件夹可写，或用 RAZOR_STATE_DIR 另行指定，然后继续。`,
  "price-unknown": ({ model }) =>
    `${model} 的价格未知，无法遵守以美元计的预算，因此没有发送任何内容。请把它加入价格表，或改用 token 上限。`,
} satisfies Partial<ProblemWording>;
