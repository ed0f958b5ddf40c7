import { ENTRY_WORDS } from "../../features/facts/entries";
import type { factTerms as english } from "../en/fact-terms";

export const factTerms: typeof english = {
  factVerdicts: ENTRY_WORDS.zh,
  factCounts: ({ supported, refuted, unverifiable }) =>
    `已证实 ${supported} 条，已驳斥 ${refuted} 条，无法核实 ${unverifiable} 条`,
  groundingTerms:
    "Google 对 Grounding with Google Search 的条款规定：结果仅供你本人查看，须与 Google 的搜索建议一同显示，且不得改动或缓存。条款是否允许把结论和链接存入笔记，尚未确认。搜索需要付费密钥，并在 token 之外另行计费。",
};
