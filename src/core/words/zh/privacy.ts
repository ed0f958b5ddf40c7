import type { ProblemWording } from "../../ports/problem";
import type { privacy as english } from "../en/privacy";

export const privacyProblems = {
  "note-excluded": ({ path }) =>
    `${path} 已在设置中被排除，其内容不会发送给模型。请修改排除规则，或不要使用它。`,
  "archive-withheld": ({ path }) =>
    `${path} 已归档，可能来自被排除的文件夹，因此不会发送。如需使用，请把它移出归档文件夹，并去掉文件名中的“(archived)”。`,
  "local-only": ({ path }) =>
    `${path} 因所在文件夹或其来源而仅限本地模型，而此任务的服务商不在本机，或会把请求转发出去。请改用本地服务商，或不要使用它。`,
  "rule-folder-missing": ({ folder }) =>
    `隐私规则中的“${folder}”不在仓库中。其中的笔记可能换了位置，因此不会发送任何内容。请在隐私设置中更正或删除这条规则，或运行“privacy moved 旧路径 新路径”或“privacy forget 旧路径”。`,
  "rule-folder-replaced": ({ folder, now }) =>
    `隐私规则“${folder}”原先所指的文件夹现在是“${now}”，而原名已被另一个文件夹占用，因此不会发送任何内容。请为“${now}”添加规则。如果其中的笔记已不再私密，请删除规则“${folder}”后重新添加。`,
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
} satisfies Partial<ProblemWording>;

export const privacy: typeof english = {
  covers: (rule, notes) => `${rule}：${notes} 篇笔记`,
  missing: (folder) =>
    `仓库中没有“${folder}”这个文件夹，因此不会发送任何内容。请从仓库根目录写出它现在的路径，或删除这条规则。`,
  kinds: {
    "exclusions.folders": "排除的文件夹",
    "exclusions.tags": "排除的标签",
    "exclusions.properties": "排除的属性",
    localOnlyFolders: "仅限本地模型的文件夹",
    obsidian: "Obsidian 排除的文件",
  },
  obsidianDesc: "在“文件与链接”中设置。这些文件同样不会发送，除非你指定它为处理对象或来源。",
  none: "没有隐私规则。注释从不发送。",
};
