import type { cliFacts as english } from "../en/cli-facts";

export const cliFacts: typeof english = {
  help: "对照证据核查笔记中的陈述，并把结论记入笔记",
  evidenceHelp: "vault:文件夹、wikipedia[:网址]、searxng:网址 或 provider（默认按设置）",
  selectionHelp: "只核查笔记中这段文字涉及的句子",
  badEvidence: "请填写 vault:文件夹、wikipedia、wikipedia:网址、searxng:网址 或 provider。",
  chooseEvidence:
    "可用 --evidence vault:文件夹、wikipedia、searxng:网址 或 provider 指定，也可用 config 命令设置 evidence.source。",
  acceptTerms: "本次核查要使用它吗？",
  revise: (path) => `更正被驳斥的陈述：cognitive-razor revise "${path}" "…"`,
  certify: (path) => `笔记已回到草稿状态。重新设为常青：cognitive-razor promote "${path}"`,
};
