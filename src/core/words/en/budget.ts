import type { CapScope, CapUnit, Gauge } from "../../budget/caps";
import type { Totals } from "../../budget/ledger";
import type { Estimate, Shortfall } from "../../engine/estimator";
import type { CostReason } from "../../expression/cost";
import { grouped, money } from "../../expression/figures";
import type { Damage } from "../../storage/repairable";
import type { Cost } from "../../trace/charges";
import { counted } from "../format";

const scopes: Record<CapScope, string> = {
  day: "Today",
  month: "This month",
  group: "Each job",
  run: "This run",
};

export const amount = (unit: CapUnit, value: number): string =>
  unit === "usd" ? money(value) : counted(value, "token");

const price = (usd: number | null): string =>
  usd === null ? "price unknown" : usd === 0 ? "free" : money(usd);

const reasons: Record<CostReason, string> = {
  retries: "Calls whose reply was not used",
  degradation: "The cheaper provider",
  price_change: "Other prices than predicted",
  cache: "The provider's cache",
  searches: "Web searches",
  longer_prompt: "Longer prompts",
  shorter_prompt: "Shorter prompts",
  longer_output: "Longer replies",
  shorter_output: "Shorter replies",
  unplanned_calls: "Calls that were not predicted",
  calls_not_made: "Predicted calls that were not made",
};

const counts =
  "A cap counts this device's spending, and what other devices are seen to have spent. Obsidian Sync does not carry spending, so with it each device can spend up to the cap.";

/** Budgets, prices and the reports on a task, in both hosts. */
export const budget = {
  title: "Budget",
  scopes,
  amount,
  modes: {
    normal: "Normal",
    degraded: "Degraded: using your cheaper provider",
    minimal: "Minimal: optional steps are off",
    paused: "Paused at a cap",
  },
  estimate: ({ tokens, usd }: Cost) => `about ${counted(tokens, "token")}, ${price(usd)}`,
  cost: ({ tokens, usd }: Cost) => `${counted(tokens, "token")}, ${price(usd)}`,
  testCost: (cost: string) => `The test took ${cost}.`,
  predicted: (cost: string) => `Predicted: ${cost}.`,
  basis: ({ learnedFrom }: Estimate): string =>
    learnedFrom === 0
      ? "The cost is a first guess, which finished tasks will correct."
      : `The cost is learned from ${counted(learnedFrom, "similar task")} in this vault.`,
  unbounded: "The provider decides how much to search, so its charge has no upper bound.",
  shortOf({ scope, unit, limit, spent, needed, isExact }: Shortfall): string {
    if (needed === null)
      return `${scopes[scope]}: a price is unknown, so the cap in dollars will stop this. Add the model to the price table.`;
    const left = `${scopes[scope]}: ${amount(unit, Math.max(0, limit - spent))} of the budget is left`;
    return isExact
      ? `${left}, and this needs room for ${amount(unit, needed)}, since a call starts only if its worst case fits. It will pause before it sends anything.`
      : `${left}, and this may need room for up to ${amount(unit, needed)}: its predicted cost, with its largest call at the worst case. Not all its prompts are known yet, so it may need less, or pause on the way.`;
  },
  counts,
  gauge: ({ unit, spent, limit }: Gauge) =>
    `${unit === "usd" ? money(spent) : grouped(spent)} of ${amount(unit, limit)}`,
  spent: ({ tokens, usd, unpricedCalls, unknownCalls }: Totals) =>
    [
      counted(tokens, "token"),
      ...(usd > 0 || unpricedCalls === 0 ? [money(usd)] : []),
      ...(unpricedCalls > 0 ? [`${counted(unpricedCalls, "call")} at an unknown price`] : []),
      ...(unknownCalls > 0
        ? [`${counted(unknownCalls, "call")} of unknown usage, counted at the worst case`]
        : []),
    ].join(" · "),
  noCaps: "No cap is set.",
  setCaps: "Set a cap",
  chart: (unit: CapUnit, days: number) =>
    `${unit === "usd" ? "Dollars" : "Tokens"} in the last ${days} days`,
  repair: {
    sound: "The settings and the spending are in order.",
    restore: "Restore",
    reset: "Reset",
    done: {
      restore: (path: string) => `${path} was restored. Resume any tasks that it paused.`,
      reset: (path: string) =>
        `${path} was reset. Check the settings, then resume any tasks that it paused.`,
    },
    restoring: ({ canRestore }: Damage): string =>
      canRestore
        ? "Restore returns to the last good copy. Whatever was changed since is lost, but for added privacy rules and caps that can be read."
        : "There is no good copy to restore.",
    resetting({ problem: { cause }, holds, canRestore, rulesLost }: Damage): string {
      if (holds === "spending")
        return canRestore
          ? "Reset keeps what this device has counted."
          : "Reset forgets the spending in this file, so it no longer counts against a cap.";
      const isKept = cause === "rewound" || cause === "set-aside";
      const loss = isKept
        ? `Reset accepts the settings as they now are${holds === "device" ? ", with any consent to embeddings" : ", with their caps"}.`
        : holds === "device"
          ? "Reset loses that device's choice of provider, its consent to embeddings, and any cap that only this file held."
          : "Reset loses all settings, providers and privacy rules, but for the caps that this device remembers.";
      return rulesLost > 0 && holds === "settings"
        ? `${loss} Notes that ${counted(rulesLost, "privacy rule")} kept back can then be sent.`
        : loss;
    },
  },
  report: {
    levels: ["Key decisions", "Steps", "All events"],
    depth: "Detail",
    explain: "Explain",
    unknown: "unknown",
    predicted: "Predicted",
    actual: "Actual",
    difference: "Difference",
    tokens: "Tokens",
    usd: "Dollars",
    reasons,
    charged: (calls: number, { tokens, usd }: Cost) =>
      `The usage of ${counted(calls, "call")} is unknown. At the worst case, the budget counted ${counted(tokens, "token")}, ${price(usd)}.`,
    export: "Export report",
    exported: (path: string) => `Exported to ${path}`,
    compare: "Compare with another task",
    compareWith: "Compare with",
    noOther: "There is no other finished task yet.",
    same: "They took the same path, at the same cost.",
    parts: { path: "Path", cost: "Cost", failures: "Failures", decisions: "Decisions" },
    costs: {
      predicted_tokens: "Predicted tokens",
      predicted_usd: "Predicted dollars",
      actual_tokens: "Actual tokens",
      actual_usd: "Actual dollars",
    },
    diverges: (step: number, a: string | null, b: string | null) =>
      `The paths part at step ${step}: ${a ?? "the end"} in A, ${b ?? "the end"} in B.`,
    intact: "The export is as it was written.",
    faults: {
      missing: (file: string) => `${file} is missing. Check the folder, or export the task again.`,
      altered: (file: string) => `${file} has been altered. Export the task again.`,
    },
  },
  prices: {
    name: "Prices",
    desc: "US dollars per million tokens, and per 1,000 searches. A model that is not listed has an unknown price.",
    edit: "Edit prices",
    model: "Model",
    asOf: "As of",
    rates: {
      input: "Input",
      cachedInput: "Cached input",
      cacheWrite: "Cache write",
      output: "Output",
      reasoning: "Reasoning",
      search: "Search",
    },
    own: "yours",
    save: "Save price",
    reset: "Remove my price",
    needed:
      "Enter a model, and its input and output prices as numbers. The other prices may be empty.",
  },
  settings: {
    caps: {
      day: {
        name: "Cap per day",
        desc: `No call starts unless its worst case fits. ${counts}`,
      },
      month: {
        name: "Cap per month",
        desc: "By calendar month, and counted like the cap per day.",
      },
      group: { name: "Cap per job", desc: "For all the tasks that one action starts." },
    },
    units: { usd: "US dollars", tokens: "Tokens" },
    expected: {
      usd: "Enter a number such as 2.50, or nothing.",
      tokens: "Enter a whole number, or nothing.",
    },
    cheaper: {
      name: "Cheaper provider",
      desc: "Takes over from 70% of a cap. From 90%, optional steps are left out too.",
    },
  },
};
