import { budget } from "../../../core/words/zh/budget";
import type { en } from "./en";

export const zh: typeof en = {
  commands: {
    budget: { about: "显示花费和上限" },
    "budget cap": {
      about: "按 day、month 或 group 设置上限",
      usd: "美元数，或 none",
      tokens: "token 数，或 none",
    },
    "budget cheaper": { about: "指定接近上限时接手的服务商，或 none" },
    prices: { about: "显示价格表" },
    "prices set": {
      about: "设置某个模型的价格，单位为美元／百万 token，以及美元／千次搜索",
      ...budget.prices.rates,
    },
    "prices reset": { about: "移除你为某个模型设定的价格" },
  },
  capWhat: "请给出 --usd 或 --tokens。值为 none 表示取消上限。",
};
