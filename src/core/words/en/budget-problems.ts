import type { CapScope } from "../../budget/caps";
import { wordingOf } from "../../ports/problem";
import { amount } from "./budget";

const CAPS: Record<CapScope, readonly [string, string]> = {
  day: ["today's budget", "Raise the cap or wait until tomorrow"],
  month: ["this month's budget", "Raise the cap or wait until next month"],
  group: ["this job's budget", "Raise the cap"],
  run: ["this run's budget", "Allow more with --max-tokens or --max-usd"],
};

export const budgetProblems = wordingOf({
  "budget-exceeded": ({ scope, unit, limit, spent, needed }) =>
    `The next call could take up to ${amount(unit, needed)}, and ${CAPS[scope][0]} of ${amount(unit, limit)} has ${amount(unit, Math.max(0, limit - spent))} left, so it was not made. ${CAPS[scope][1]}, then resume.`,
  "count-not-kept": ({ detail }) =>
    `A cap is set, but this device cannot keep its own count of spending (${detail}), so nothing was sent. Make that folder writable, or name another in RAZOR_STATE_DIR, then resume.`,
  "price-unknown": ({ model }) =>
    `The price of ${model} is unknown, so a budget in dollars cannot be kept and nothing was sent. Add it to the price table, or cap tokens instead.`,
});
