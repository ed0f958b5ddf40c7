import type { CapScope, CapUnit } from "../../budget/caps";
import { grouped, money } from "../../expression/figures";
import type { budget as english } from "../en/budget";

const scopes: Record<CapScope, string> = {
  day: "今天",
  month: "本月",
  group: "每项工作",
  run: "本次运行",
};

export const amount = (unit: CapUnit, value: number): string =>
  unit === "usd" ? money(value) : `${grouped(value)} 个 token`;

const price = (usd: number | null): string =>
  usd === null ? "价格未知" : usd === 0 ? "免费" : money(usd);

const counts =
  "上限计入本设备的花费，以及在此可见的其他设备的花费。Obsidian Sync 不同步花费记录，使用它时每台设备都可以各自花到上限。";

export const budget: typeof english = {
  title: "预算",
  scopes,
  amount,
  modes: {
    normal: "正常",
    degraded: "降级：正在使用较便宜的服务商",
    minimal: "最简：已关闭可选步骤",
    paused: "已达上限，暂停中",
  },
  estimate: ({ tokens, usd }) => `约 ${amount("tokens", tokens)}，${price(usd)}`,
  cost: ({ tokens, usd }) => `${amount("tokens", tokens)}，${price(usd)}`,
  testCost: (cost) => `本次测试用了 ${cost}。`,
  predicted: (cost) => `预估：${cost}。`,
  basis: ({ learnedFrom }) =>
    learnedFrom === 0
      ? "费用只是初步估计，之后会根据已完成的任务修正。"
      : `费用根据本库中 ${learnedFrom} 个同类任务估算。`,
  unbounded: "搜索次数由服务商决定，这部分费用没有上限。",
  shortOf({ scope, unit, limit, spent, needed, isExact }) {
    if (needed === null)
      return `${scopes[scope]}：有模型的价格未知，美元上限会阻止这项工作。请把该模型加入价格表。`;
    const left = `${scopes[scope]}的预算只剩 ${amount(unit, Math.max(0, limit - spent))}`;
    return isExact
      ? `${left}，而这项工作需要 ${amount(unit, needed)} 的余量，因为每次调用都要按最坏情况预留。它会在发送任何内容之前暂停。`
      : `${left}，而这项工作最多可能需要 ${amount(unit, needed)} 的余量，即预估费用加上最大一次调用的最坏情况。部分提示词尚未确定，所以实际可能更少，也可能中途暂停。`;
  },
  counts,
  gauge: ({ unit, spent, limit }) =>
    `${unit === "usd" ? money(spent) : grouped(spent)} / ${amount(unit, limit)}`,
  spent: ({ tokens, usd, unpricedCalls, unknownCalls }) =>
    [
      amount("tokens", tokens),
      ...(usd > 0 || unpricedCalls === 0 ? [money(usd)] : []),
      ...(unpricedCalls > 0 ? [`${unpricedCalls} 次调用价格未知`] : []),
      ...(unknownCalls > 0 ? [`${unknownCalls} 次调用用量未知，按最坏情况计入`] : []),
    ].join(" · "),
  noCaps: "尚未设置上限。",
  setCaps: "设置上限",
  chart: (unit, days) => `最近 ${days} 天的${unit === "usd" ? "花费" : " token 用量"}`,
  repair: {
    sound: "设置和花费记录均完好。",
    restore: "恢复",
    reset: "重置",
    done: {
      restore: (path) => `已恢复 ${path}。因它暂停的任务现在可以继续。`,
      reset: (path) => `已重置 ${path}。请先检查设置，再继续因它暂停的任务。`,
    },
    restoring: ({ canRestore }) =>
      canRestore
        ? "恢复会回到最近的完好副本，此后的改动将丢失，但仍可读取的新增隐私规则和上限会保留。"
        : "没有可供恢复的完好副本。",
    resetting({ problem: { cause }, holds, canRestore, rulesLost }) {
      if (holds === "spending")
        return canRestore
          ? "重置会保留本设备已记下的花费。"
          : "重置会清除此文件中的花费，它们将不再计入上限。";
      const isKept = cause === "rewound" || cause === "set-aside";
      const loss = isKept
        ? `重置即接受现有的设置${holds === "device" ? "，包括其中对嵌入的同意" : "，包括其中的上限"}。`
        : holds === "device"
          ? "重置会丢失该设备选择的服务商、对嵌入的同意，以及只存于此文件的上限。"
          : "重置会丢失全部设置、服务商和隐私规则，只保留本设备记得的上限。";
      return rulesLost > 0 && holds === "settings"
        ? `${loss}原先受 ${rulesLost} 条隐私规则保护的笔记此后可能被发送。`
        : loss;
    },
  },
  report: {
    levels: ["关键决策", "步骤", "全部事件"],
    depth: "详细程度",
    explain: "解释",
    unknown: "未知",
    predicted: "预估",
    actual: "实际",
    difference: "差额",
    tokens: "Token",
    usd: "美元",
    reasons: {
      retries: "回复未被采用的调用",
      degradation: "较便宜的服务商",
      price_change: "价格与预估不同",
      cache: "服务商的缓存",
      searches: "网页搜索",
      longer_prompt: "提示词更长",
      shorter_prompt: "提示词更短",
      longer_output: "回复更长",
      shorter_output: "回复更短",
      unplanned_calls: "预估之外的调用",
      calls_not_made: "预估了但未发出的调用",
    },
    charged: (calls, { tokens, usd }) =>
      `${calls} 次调用的用量未知。预算按最坏情况计入了 ${amount("tokens", tokens)}，${price(usd)}。`,
    export: "导出报告",
    exported: (path) => `已导出到 ${path}`,
    compare: "与另一个任务比较",
    compareWith: "比较对象",
    noOther: "还没有其他已结束的任务。",
    same: "两者路径相同，花费也相同。",
    parts: { path: "路径", cost: "花费", failures: "失败", decisions: "决策" },
    costs: {
      predicted_tokens: "预估 token",
      predicted_usd: "预估美元",
      actual_tokens: "实际 token",
      actual_usd: "实际美元",
    },
    diverges: (step, a, b) => `两者在第 ${step} 步分开：A 为 ${a ?? "结束"}，B 为 ${b ?? "结束"}。`,
    intact: "导出内容与写入时一致。",
    faults: {
      missing: (file) => `缺少 ${file}。请检查文件夹，或重新导出该任务。`,
      altered: (file) => `${file} 已被改动。请重新导出该任务。`,
    },
  },
  prices: {
    name: "价格",
    desc: "每百万 token 及每 1,000 次搜索的美元价格。未列出的模型价格未知。",
    edit: "编辑价格",
    model: "模型",
    asOf: "日期",
    rates: {
      input: "输入",
      cachedInput: "缓存输入",
      cacheWrite: "缓存写入",
      output: "输出",
      reasoning: "推理",
      search: "搜索",
    },
    own: "自定",
    save: "保存价格",
    reset: "移除我的价格",
    needed: "请填写模型名称，并以数字填写输入和输出价格。其他价格可以留空。",
  },
  settings: {
    caps: {
      day: {
        name: "每日上限",
        desc: `只有最坏情况也不超限时才会发出调用。${counts}`,
      },
      month: { name: "每月上限", desc: "按自然月计算，计入范围与每日上限相同。" },
      group: { name: "每项工作上限", desc: "针对一次操作启动的全部任务。" },
    },
    units: { usd: "美元", tokens: "Token" },
    expected: { usd: "请输入 2.50 这样的数字，或者留空。", tokens: "请输入整数，或者留空。" },
    cheaper: {
      name: "较便宜的服务商",
      desc: "用到上限的 70% 起由它接手。90% 起还会跳过可选步骤。",
    },
  },
};
