import { budget } from "../../../core/words/en/budget";

export const en = {
  commands: {
    budget: { about: "show spending and the caps" },
    "budget cap": {
      about: "cap spending per day, month or group",
      usd: "in US dollars, or none",
      tokens: "in tokens, or none",
    },
    "budget cheaper": { about: "name the provider that takes over as a cap nears, or none" },
    prices: { about: "show the price table" },
    "prices set": {
      about: "set a model's prices, in US dollars per million tokens and per 1,000 searches",
      ...budget.prices.rates,
    },
    "prices reset": { about: "remove your prices for a model" },
  },
  capWhat: "Give --usd or --tokens. The value none removes a cap.",
};
