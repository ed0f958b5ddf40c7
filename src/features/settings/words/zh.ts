import type { en } from "./en";

export const zh: typeof en = {
  commands: {
    config: { about: "显示设置，或修改其中一项", reset: "把该设置恢复为默认值" },
    prompt: {
      about: "列出提示词，或显示、替换、重置其中一个",
      file: "用该 JSON 文件中的 instruction、context、schema 或 examples 替换",
      reset: "恢复为内置提示词",
    },
    privacy: { about: "显示每条隐私规则及其涵盖的笔记数" },
    "privacy moved": { about: "说明规则中的文件夹现在叫什么" },
    "privacy forget": { about: "删除已不存在的文件夹的规则" },
    "privacy accept": { about: "允许发送不再被 Obsidian 忽略模式涵盖的内容" },
    repair: {
      about: "查看、恢复或重置已损坏的设置或花费记录",
      restore: "回到最近的完好副本",
      reset: "放弃丢失的内容并继续",
    },
  },
  unknownSetting: (key, keys) => `没有设置“${key}”。可用的设置有：${keys.join("、")}。`,
  notJson: (path) => `${path} 不是可读取的 JSON 文件。`,
  overridden: "已自定义",
  repairHow: "请运行 repair 并加上 --restore 或 --reset。",
};
