import { searchBoundOf } from "../models/gate";
import { mostTokensIn, type WorstCase } from "../models/meter";
import type { ProviderProfile } from "../models/profile";
import { BYTES_A_TOKEN } from "../notes/token-estimate";
import type { Prompts } from "../providers/prompts";
import type { CallSize, TaskHandler } from "../queue/task-handler";

/** No notes have more blocks than this. */
export const linesIn = (texts: readonly string[]): number =>
  texts.flatMap((text) => text.split("\n")).filter((line) => line.trim()).length;

/** A block's number, with the line ends around it. */
const NUMBER_BYTES = 10;

/** What a task is given to work on. */
export interface CallMaterial {
  readonly notes: () => Promise<readonly string[]>;
  /** What else goes into its prompt: its payload, and lessons. */
  readonly others: readonly string[];
  readonly searches: boolean;
  /** Whether it may be sent passages of the vault. */
  readonly hasContext: boolean;
  /** What its handler makes of this very payload. */
  readonly size?: CallSize;
}

/** At least what the budget will reserve for a task's largest call: a token a byte, and all of the reply's allowance. */
export async function largestCallOf(
  { taskType, largestCall, largestSearch }: TaskHandler,
  { notes, others, searches, hasContext, size: own }: CallMaterial,
  profile: ProviderProfile,
  prompts: Prompts,
): Promise<WorstCase> {
  const size = own ?? (searches ? largestSearch : largestCall);
  if (!size) throw new Error(`The largest call of ${taskType} is not described`);
  const { contextTokens } = profile;
  const texts = size.skims ? [] : await notes();
  const template = JSON.stringify(prompts.get(size.prompt));
  const numbers = size.numbers ? NUMBER_BYTES * linesIn(texts) : 0;
  const context = hasContext ? (size.context ?? 0) : 0;
  const bytes = mostTokensIn([template, ...texts, ...others]) + numbers + context;
  const inputTokens = size.extra + Math.min(bytes, Math.ceil(BYTES_A_TOKEN * contextTokens));
  const reply = typeof size.reply === "number" ? size.reply : size.reply(texts);
  const outputTokens = Math.min(reply, contextTokens);
  if (!searches) return { inputTokens, outputTokens };
  const bound = searchBoundOf(profile);
  return { ...bound, inputTokens: inputTokens + bound.inputTokens, outputTokens };
}
