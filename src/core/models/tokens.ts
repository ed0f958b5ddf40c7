import { estimateTokens } from "../notes/token-estimate";
import type { ChatMessage } from "./chat";

/** What a chat template adds around each message. */
const TOKENS_PER_MESSAGE = 8;

export const estimatePromptTokens = (messages: readonly ChatMessage[]): number =>
  messages.reduce((sum, { content }) => sum + estimateTokens(content) + TOKENS_PER_MESSAGE, 0);

/** A count that tokenizers do not go below: one for each word, and one for two Chinese characters. */
export const fewestTokens = (text: string): number =>
  text.match(/\p{sc=Han}{1,2}|[^\s\p{sc=Han}]+/gu)?.length ?? 0;

/**
 * Whether a server's count shows that it dropped part of a prompt. The count must be too low for the
 * text and also sit at a power of two, as context sizes do, since some servers omit cached tokens.
 */
export function wasPromptCut(messages: readonly ChatMessage[], countedTokens: number): boolean {
  const contextSize = 2 ** Math.round(Math.log2(countedTokens));
  if (contextSize < 1024 || Math.abs(countedTokens - contextSize) > 8) return false;
  return countedTokens < messages.reduce((sum, { content }) => sum + fewestTokens(content), 0);
}
