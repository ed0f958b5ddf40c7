import type { CapScope } from "../../budget/caps";
import type { SettingRule } from "../../settings/settings";
import { CONFLICTED, NOT_JSON } from "../../storage/json-store";
import type { problems as english } from "../en/problems";
import { listOf, megabytes } from "../format";
import { amount } from "./budget";
import { pdfProblems } from "./pdf-problems";
import { serviceProblems } from "./service-problems";
import { typeProblems } from "./type-problems";

const SETTING_RULES: Readonly<Record<string, string>> = {
  address: "必须是不带密码的网址",
  contact: "必须是一个邮箱或网址，只用 ASCII 字符，不含空格和括号",
  folder: '请使用仓库内的文件夹，名称不能以点开头，也不能含有 : * ? " < > | # ^ [ ]',
  archive: "归档需要单独的文件夹，且其中不能包含各类型的文件夹",
  template: "必须包含 {{name}}，还可以使用 {{english}} 和 {{type}}",
  language: "请给出 de、ja、pt-BR 这样的语言标签，或 auto、input",
} satisfies Record<SettingRule, string>;

const list = (items: readonly string[]): string => listOf(items, "、");

const DAMAGE: Partial<Record<string, string>> = {
  [NOT_JSON]: "不是有效的 JSON",
  [CONFLICTED]: "含有合并冲突",
};

const CAPS: Record<CapScope, readonly [string, string]> = {
  day: ["今日预算", "请提高上限或等到明天"],
  month: ["本月预算", "请提高上限或等到下个月"],
  group: ["单项工作的预算", "请提高上限"],
  run: ["本次运行的预算", "请用 --max-tokens 或 --max-usd 放宽上限"],
};

export const problems: typeof english = {
  ...pdfProblems,
  ...serviceProblems,

  unexpected: ({ detail }) => `发生意外错误：${detail}。请重试；若再次出现，请向我们报告。`,
  "outside-vault": ({ path }) => `“${path}”不在仓库内，或位于隐藏文件夹中。请使用仓库内的路径。`,
  "not-utf8": ({ path }) => `${path} 不是 UTF-8 文本，未作改动。请将它另存为 UTF-8 后重试。`,
  "note-too-large": ({ path, limitBytes }) =>
    `${path} 超过了单篇笔记 ${megabytes(limitBytes)} 的上限。请把它拆成几篇。`,
  "file-error": ({ path, detail }) =>
    `磁盘拒绝访问 ${path}（${detail}）。请检查权限和剩余空间后重试。`,
  "reply-too-large": ({ limitBytes }) =>
    `回复超过了 ${megabytes(limitBytes)} 的上限。请确认该地址是模型服务。`,

  "damaged-file": ({ path, keptAs, detail }) =>
    `数据文件 ${path} 已损坏（${detail}），已移至插件文件夹中的 ${keptAs}。可以修复后移回，也可以直接重试，不再使用它。`,
  "needs-repair": ({ path, cause, detail }) => {
    const what = {
      unreadable: `已损坏（${DAMAGE[detail] ?? detail}）。请手动修复`,
      missing: "不见了，而其中有隐私规则或上限。请把它放回",
      rewound:
        "被较旧的版本或尚未同步的设备上的版本替换，丢失了某条隐私规则或某个上限。请换回正确的版本",
      "set-aside": `曾因损坏被移至 ${detail}，其中的隐私规则或上限可能已丢失。请修复后移回`,
    }[cause];
    return `已停止发送任何内容：插件文件夹中的 ${path} ${what}，或在侧边栏的“状态”页或用“cognitive-razor repair”恢复或重置。`;
  },
  "no-good-copy": ({ path }) =>
    `${path} 没有可供恢复的完好副本。请手动修复、从 git 或备份中取回，或者重置。`,
  "newer-format": ({ path, version }) =>
    `${path} 由更新版本的 Cognitive Razor 写入（格式 ${version}），未作改动。请更新后再打开。`,
  "vault-busy": ({ device, processId }) =>
    `另一个 Cognitive Razor 正在处理此仓库（${device}${processId === null ? "" : `，进程 ${processId}`}）。请等它结束后重试；若它已崩溃，最多等半分钟即可。`,
  "claim-lost": () =>
    "本程序休眠期间，另一个 Cognitive Razor 接管了此仓库。请等它结束后再继续任务。",

  overlap: ({ paths }) =>
    `${list(paths)} 后来被修改过，且与此任务要改的文字重叠。尚未写入任何内容，请选择保留哪一方。`,
  "write-interrupted": ({ paths }) =>
    `写入被中断，${list(paths)} 既不是原样，也不是计划写入的内容。请选择保持现状还是恢复原样。`,
  "file-copy-missing": ({ path }) =>
    `为 ${path} 保留的副本已过期或被删除，没有写入任何内容。请重新阅读它的来源。`,
  "snapshot-missing": () => "此任务的快照已不存在：它已被撤销，或已超过保留期限。",

  "paused-by-user": () => "已由你暂停。",
  interrupted: () => "程序关闭时被中断。可以继续，已收到的回复不会重复计费。",
  cancelled: () => "已取消。",
  "queue-full": ({ limit }) => `队列最多容纳 ${limit} 个任务。请等部分任务完成或取消一些后重试。`,
  "task-not-found": ({ taskId }) => `找不到任务“${taskId}”。请从队列或历史中取得任务编号。`,
  "task-not-held": ({ taskId }) => `${taskId} 没有在等待你的决定。`,
  "unknown-task-type": ({ taskType }) =>
    `此版本不认识 ${taskType} 类型的任务。请更新，或取消该任务。`,
  "not-undoable": ({ taskId }) => `${taskId} 没有可撤销的内容：它未写入任何文件，或已被撤销。`,
  "nothing-to-undo": () => "没有可撤销的任务。",
  "nothing-to-redo": () => "没有可以重做的撤销。",

  "note-not-found": ({ name }) => `仓库中没有笔记“${name}”。请检查名称，或给出它的路径。`,
  "note-archived": ({ path }) => `${path} 位于归档中。请先把它移出归档。`,
  "note-ambiguous": ({ name, paths }) => `“${name}”可能指 ${list(paths)}。请给出其中一篇的路径。`,
  "not-a-node": ({ path }) => `${path} 是普通笔记，属性中没有 nodeId。`,
  ...typeProblems,
  "bad-node-property": ({ path, key, allowed, lostType }) =>
    lostType
      ? `${path} 的类型 ${lostType} 没有定义，因此无法为它撰写章节。请恢复或修正该类型笔记，或把 nodeType 改为 ${allowed.join("、")} 之一。`
      : `${path} 中的 ${key} 必须是 ${allowed.join("、")} 之一。请改正后重试。`,
  "duplicate-node-id": ({ paths }) =>
    `${list(paths)} 的 nodeId 相同，多半是复制所致。请删除或修改副本中的 nodeId 后重试。`,

  "empty-input": () => "还没有输入内容。请输入后重试。",
  "input-too-long": ({ limit }) => `输入超过了 ${limit} 个字符的上限。请缩短后重试。`,
  "check-not-failed": () => "这个提案没有未通过的检查，无需推翻。请照常审阅。",
  "review-needed": ({ loses, changesCode, verdict, isOverruled }) => {
    if (isOverruled) return "你已推翻这个提案未通过的一致性检查。审阅之后才会写入。";
    if (verdict === "fail")
      return "提案未通过一致性检查，没有写入任何内容。请按报告修正，然后重新检查。";
    if (changesCode) return "提案会改动你的查询或脚本。审阅之后才会写入。";
    if (loses) return "提案会删去你的部分文字，或可能改变事实。审阅之后才会写入。";
    return `提案已就绪${verdict === "warn" ? "，但有警告" : ""}。审阅之后才会写入。`;
  },
  "likely-duplicate": ({ path, others }) =>
    `${path} 的正文与 ${listOf(others, "、")} 大致相同，因此已保存但未写入。请将它并入那篇笔记、仍然写入或丢弃。`,
  "body-held": ({ name }) =>
    `${name} 已有一份保存好的正文在等你处理。请先审阅，再合并、写入或丢弃。`,
  "part-strands-link": ({ path, link }) =>
    `只接受这些改动会使 ${path} 中指向 ${link} 的链接失效，因此没有写入任何内容。请一并接受或一并放弃对该小节的改动。`,
  "review-indivisible": () => "这项修改涉及多个文件，不能只接受一部分。请全部接受或全部拒绝。",

  "no-provider": () => "此设备尚未选择模型。请在设置中选择一个服务商。",
  "provider-not-found": ({ provider }) => `设置中没有服务商“${provider}”。请添加它，或另选一个。`,
  "missing-capability": ({ provider, capability }) =>
    `服务商“${provider}”不具备“${capability}”能力。请为此任务另选服务商，或在它的配置中加上该能力。`,
  "invalid-setting": ({ key, detail }) =>
    `设置 ${key} 未更改：${SETTING_RULES[detail] ?? detail}。`,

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

  "budget-exceeded": ({ scope, unit, limit, spent, needed }) =>
    `下一次调用最多需要 ${amount(unit, needed)}，而${CAPS[scope][0]}（${amount(unit, limit)}）只剩 ${amount(unit, Math.max(0, limit - spent))}，因此没有发出。${CAPS[scope][1]}，然后继续。`,
  "count-not-kept": ({ detail }) =>
    `已设置上限，但本设备无法保存自己的花费记录（${detail}），因此未发送任何内容。请让该文件夹可写，或用 RAZOR_STATE_DIR 另行指定，然后继续。`,
  "limit-ignored": ({ provider, model, billed, isChat }) =>
    `${model} 曾对一次调用计费 ${amount("tokens", billed)}，超出了给它的限额，用它无法遵守上限或工作流的预算，因此没有发送任何内容。${isChat ? `请把服务商“${provider}”的上下文长度提高到该模型一次调用最多可能计费的长度，此后每次调用都按它预留。也可以` : "请"}换一个模型，或提高、取消该限制。`,
  "search-unbounded": ({ model }) =>
    `${model} 自行决定搜索次数并逐次计费，无法遵守美元上限，因此没有发送任何内容。请改用其他证据来源（维基百科、SearXNG 或笔记文件夹），或取消美元上限。`,
  "cost-unbounded": ({ provider, model, cause }) =>
    `${model} 会对${cause === "reasoning" ? "推理" : "自行进行的网络搜索"}计费，而请求无法限制其用量，无法遵守上限，因此没有发送任何内容。请为服务商“${provider}”换一个不会自行${cause === "reasoning" ? "推理" : "搜索"}的模型，改用其他服务商，或取消上限。`,
  "price-too-low": ({ provider, model }) =>
    `在“${provider}”上，${model} 的所有托管方要价都高于你填写的价格，无法遵守美元上限，因此没有产生费用。请更正它的价格。`,
  "price-unknown": ({ model }) =>
    `${model} 的价格未知，无法遵守以美元计的预算，因此没有发送任何内容。请把它加入价格表，或改用 token 上限。`,

  "note-excluded": ({ path, isQuoting }) =>
    isQuoting
      ? `${path} 引用了一篇已在设置中被排除的笔记，因此其内容不会发送给模型。请删去那段引文及其链接，或修改排除规则。`
      : `${path} 已在设置中被排除，其内容不会发送给模型。请修改排除规则，或不要使用它。`,
  "archive-withheld": ({ path }) =>
    `${path} 已归档，可能来自被排除的文件夹，因此不会发送。如需使用，请把它移出归档文件夹，并去掉文件名中的“(archived)”。`,
  "local-only": ({ path }) =>
    `${path} 因所在文件夹、其来源或嵌入它的笔记而仅限本地模型，而此任务的服务商不在本机，或会把请求转发出去。请改用本地服务商，或不要使用它。`,
  "origin-unknown": ({ path, link }) =>
    `${path} 取材于 [[${link}]]，但仓库中找不到它，它可能是改了名的私密笔记，因此不会发送给远程模型。请更正或删除这个链接，或改用本地服务商。`,
  "rule-folder-missing": ({ folder }) =>
    `隐私规则中的“${folder}”不在仓库中。其中的笔记可能换了位置，因此不会发送任何内容。请在隐私设置中更正或删除这条规则，或运行“privacy moved 旧路径 新路径”或“privacy forget 旧路径”。`,
  "rule-folder-replaced": ({ folder, now }) =>
    `隐私规则“${folder}”原先所指的文件夹现在是“${now}”，而原名已被另一个文件夹占用，因此不会发送任何内容。请为“${now}”添加规则。如果其中的笔记已不再私密，请删除规则“${folder}”后重新添加。`,
  "excluded-folder-gone": ({ folder }) =>
    `“${folder}”在 Obsidian 的忽略文件之列，但已被重命名或删除。其中的笔记可能换了位置，因此不会发送任何内容。请在 Obsidian 设置的“文件与链接”中更正或删除这一项（即 app.json 中的 userIgnoreFilters）。`,
  "excluded-match-moved": ({ filter, moved, lostFolders }) =>
    `${filter} 在 Obsidian 的忽略文件之列。${moved.length > 0 ? `它原先涵盖的内容现在位于 ${listOf(moved, "、")}，已不再被涵盖。` : ""}${lostFolders > 0 ? `它涵盖的 ${lostFolders} 个文件夹已找不到，其中的笔记可能换了位置。` : ""}因此不会发送任何内容。请在 Obsidian 设置的“文件与链接”中更正这一项，或在“状态”页接受这一变化，也可以运行：cognitive-razor privacy accept`,
  "other-vault": ({ path }) =>
    `${path} 也位于另一个仓库中，那里的隐私规则不允许发送它，或无法读取。请在那个仓库中处理它，或不要使用它。`,
  "queued-for-another": ({ server, provider }) =>
    `此任务排队时指定的是 ${server || "内置模型"}，因此不会发送给服务商“${provider}”。请带上相同的参数重试，或用 --provider 另选一个；也可以取消后重新开始。`,
  "excluded-files-unreadable": ({ path }) =>
    `无法读取 Obsidian 的 ${path}（其中列有它排除的文件），因此不会发送任何内容。请在仓库的配置文件夹中修复该文件。删除它会连同那份列表一起丢失。`,
  "rule-not-found": ({ folder }) => `没有关于“${folder}”的隐私规则。运行“privacy”可查看全部规则。`,
  "folder-not-found": ({ folder }) => `仓库中没有“${folder}”这个文件夹。请从仓库根目录写起。`,
  "less-private": ({ path, kept }) =>
    `合并会把 ${path} 的内容移入 ${kept}，而后者可被更多模型看到。请改为保留 ${path}，或让两篇笔记适用相同的隐私规则。`,
};
