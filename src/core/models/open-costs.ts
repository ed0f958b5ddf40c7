import { parseAddress } from "./address";
import { isLocal, type ProviderProfile } from "./profile";

/** What a model bills for, by its vendor's documents, that no field of our request limits. */
export type OpenCost = "reasoning" | "searches";

/** Perplexity's models, OpenRouter's `:online`, Groq's Compound, and the search and research models of others. */
const SEARCHES_UNASKED =
  /(?:^|\/)sonar(?:$|[-:])|:online(?:$|:)|^(?:groq\/)?compound(?:$|-)|-search-(?:preview|api)|deep-?research/i;

/** xAI's limit is on the visible reply alone, by whichever server the model is reached. */
const GROK = /(?:^|[/.])grok-(?!.*non-reasoning)/i;

/** Alibaba's and ByteDance's servers leave reasoning out of `max_tokens`, and count it in `max_completion_tokens`. */
const ALIBABA = /\.aliyuncs\.com$/;
const BYTEDANCE = /\.(?:volces|bytepluses)\.com$/;

/** Alibaba takes the newer name for these models and their successors alone. */
const TAKES_NEWER_NAME =
  /^(?:qwen(?:3\.[7-9]|[4-9][\d.]*)-max|qwen(?:3\.[5-9]|[4-9][\d.]*)-plus|kimi-k(?:2\.[5-9]|[3-9])|glm-[5-9]|minimax-m(?:2\.[5-9]|[3-9])|deepseek-v[4-9])/i;
/** There, these reason only when a request asks them to. */
const ANSWERS_AT_ONCE = /^(?:qwen2?(?:\.5)?-|qwen3-(?:max|coder)|deepseek-v3)|-instruct/i;
const ALWAYS_REASONS = /thinking/i;

const hostOf = ({ baseUrl }: ProviderProfile): string => parseAddress(baseUrl)?.hostname ?? "";

/** Whether only `max_completion_tokens` holds this model's reasoning. */
export const needsNewerName = (profile: ProviderProfile): boolean =>
  BYTEDANCE.test(hostOf(profile)) ||
  (ALIBABA.test(hostOf(profile)) && TAKES_NEWER_NAME.test(profile.modelName));

/** Undefined where a request in this dialect limits all that is billed. */
export function openCostOf(
  profile: ProviderProfile,
  { maxTokensName }: Readonly<{ maxTokensName: string }>,
): OpenCost | undefined {
  const model = profile.modelName.trim();
  if (isLocal(profile)) return undefined;
  if (SEARCHES_UNASKED.test(model)) return "searches";
  if (GROK.test(model)) return "reasoning";
  if (needsNewerName(profile)) return maxTokensName === "max_tokens" ? "reasoning" : undefined;
  const mayReason = ALWAYS_REASONS.test(model) || !ANSWERS_AT_ONCE.test(model);
  return ALIBABA.test(hostOf(profile)) && mayReason ? "reasoning" : undefined;
}
