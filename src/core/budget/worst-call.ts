import { CLASSIFICATION } from "../../features/authoring/adoption-task";
import { CONTENT_SYNTHESIS } from "../../features/authoring/content-task";
import { METADATA_SYNTHESIS } from "../../features/authoring/metadata-task";
import { NORMALIZATION } from "../../features/authoring/normalization-task";
import { REVISION } from "../../features/authoring/revision/task";
import { DEDUP_RESOLUTION } from "../../features/duplicates/resolution-task";
import { FORGE, WORKFLOW_RUN } from "../../features/forge/parts";
import { LESSON_PLAN } from "../../features/lessons/plan-task";
import { LESSON_REVIEW } from "../../features/lessons/review-task";
import { mostTokensIn, SEARCH_ALLOWANCE } from "../models/meter";
import type { ProviderProfile } from "../models/profile";
import { estimateTokens } from "../notes/token-estimate";
import type { Workload } from "../trace/charges";
import { CONTRADICTION_SEARCH } from "../../features/consistency/contradiction-task";
import { CONSISTENCY_CHECK } from "../../features/consistency/parts";
import { FACT_VERIFICATION } from "../../features/facts/parts";
import type { PromptName, Prompts } from "../providers/prompts";

/** The largest call of one type of task. `test/core/budget/warning.test.ts` holds these to the real calls. */
interface Shape {
  readonly prompt: PromptName;
  /** Bytes beside the template and the user's material: the schema, and what the task looks up itself. */
  readonly extra: number;
  /** The whole allowance for the reply, given the texts that are sent. */
  readonly reply: (texts: readonly string[]) => number;
  /** It is its task's only call. */
  readonly isSole?: true;
  /** It takes so little of the notes that `extra` covers it. */
  readonly skims?: true;
  /** It numbers each block of the notes. */
  readonly numbers?: true;
}

const total = (texts: readonly string[], size: (text: string) => number): number =>
  texts.reduce((sum, text) => sum + size(text), 0);

/** No note has more blocks than this. */
const linesIn = (text: string): number => text.split("\n").filter((line) => line.trim()).length;

/** A block's number, with the line ends around it. */
const NUMBER_BYTES = 10;
/** The most bytes that the gate counts as one token, when it fits a prompt into a context. */
const BYTES_A_TOKEN = 3.6;

export const SHAPES: Readonly<Record<string, Shape>> = {
  [NORMALIZATION]: { prompt: "normalization", extra: 4_000, reply: () => 1_500, isSole: true },
  [METADATA_SYNTHESIS]: { prompt: "metadata", extra: 2_200, reply: () => 1_000, isSole: true },
  [CONTENT_SYNTHESIS]: { prompt: "content", extra: 7_500, reply: () => 6_000, isSole: true },
  [CLASSIFICATION]: {
    ...{ prompt: "classification", extra: 5_000, reply: () => 1_000 },
    ...{ isSole: true, skims: true },
  },
  [REVISION]: {
    prompt: "revision",
    extra: 3_000,
    reply: (texts) =>
      Math.min(8_000, 2_000 + total(texts, (text) => estimateTokens(text) + 6 * linesIn(text))),
    numbers: true,
  },
  [DEDUP_RESOLUTION]: {
    prompt: "merge",
    extra: 1_500,
    reply: (texts) => 1_000 + 25 * total(texts, linesIn),
    isSole: true,
    numbers: true,
  },
  [CONSISTENCY_CHECK]: {
    prompt: "consistency",
    extra: 5_000,
    reply: (texts) => 1_000 + 250 * texts.length,
  },
  [CONTRADICTION_SEARCH]: { prompt: "consistency", extra: 1_500, reply: () => 1_250 },
  [FACT_VERIFICATION]: { prompt: "factVerdict", extra: 8_000, reply: () => 1_000, skims: true },
  [LESSON_REVIEW]: { prompt: "lessonReview", extra: 2_000, reply: () => 1_000, isSole: true },
  [LESSON_PLAN]: { prompt: "lessonDraft", extra: 3_000, reply: () => 2_000 },
  [FORGE]: { prompt: "forgeDesign", extra: 10_000, reply: () => 5_000 },
  [WORKFLOW_RUN]: { prompt: "workflowStep", extra: 6_000, reply: () => 2_000 },
};

const VENDOR_SEARCH: Shape = {
  prompt: "factSearch",
  extra: 2_000,
  reply: () => 8_000,
  skims: true,
};

/** What a task is given to work on. */
export interface Material {
  readonly notes: () => Promise<readonly string[]>;
  /** What else goes into its prompt: its payload, and lessons. */
  readonly others: readonly string[];
  readonly searches: boolean;
}

/** At least what the budget will reserve for a task's largest call: a token a byte, and all of the reply's allowance. */
export async function worstCallOf(
  taskType: string,
  { notes, others, searches }: Material,
  { contextTokens }: ProviderProfile,
  prompts: Prompts,
): Promise<Workload & Pick<Shape, "isSole">> {
  const shape = searches ? VENDOR_SEARCH : SHAPES[taskType];
  if (!shape) throw new Error(`The largest call of ${taskType} is not described`);
  const texts = shape.skims ? [] : await notes();
  const template = JSON.stringify(prompts.get(shape.prompt));
  const numbers = shape.numbers ? NUMBER_BYTES * total(texts, linesIn) : 0;
  const bytes = mostTokensIn([template, ...texts, ...others]) + numbers;
  const inputTokens = shape.extra + Math.min(bytes, Math.ceil(BYTES_A_TOKEN * contextTokens));
  const outputTokens = Math.min(shape.reply(texts), contextTokens);
  return searches
    ? { ...SEARCH_ALLOWANCE, inputTokens: inputTokens + SEARCH_ALLOWANCE.inputTokens, outputTokens }
    : { inputTokens, outputTokens, isSole: shape.isSole };
}
