import * as z from "zod";
import type { Problem } from "../ports/problem";
import { parseAddress } from "./address";
import { needsNewerName } from "./open-costs";
import { vendorAt } from "./presets";
import { isAtLoopback, type ProviderProfile } from "./profile";

const dialectSchema = z.object({
  maxTokensName: z.enum(["max_tokens", "max_completion_tokens"]),
  /** The most output that the server lets a request ask for, once it has said. */
  outputLimit: z.number().int().positive().nullable(),
  temperature: z.number().nullable(),
  schemaBounds: z.boolean(),
  responseFormat: z.enum(["json_schema", "json_object", "prompt"]),
});

/** The parts of a request that servers disagree about. */
export type Dialect = z.infer<typeof dialectSchema>;

/** Where one server and model turned out to differ from their usual dialect. */
export const adaptationSchema = dialectSchema.partial();
export type Adaptation = z.infer<typeof adaptationSchema>;

/** `get` runs before every call, so it should answer from memory. */
export interface AdaptationStore {
  get(key: string): Promise<Adaptation | null>;
  set(key: string, value: Adaptation): Promise<void>;
}

/** Changes with the server or the model, so that what one refused is not held against another. */
export function adaptationKey({ apiType, baseUrl, modelName }: ProviderProfile): string {
  const url = parseAddress(baseUrl);
  return [apiType, url ? url.origin + url.pathname : "", modelName].join(" ");
}

/** Local servers default to 0.8 or 1, at which a small model drifts. */
const LOCAL_TEMPERATURE = 0.4;

export function dialectFor(profile: ProviderProfile, adaptation: Adaptation): Dialect {
  const vendor = vendorAt(profile.baseUrl);
  const selfHosted = isAtLoopback(profile) || profile.apiType === "ollama";
  const tuned = selfHosted && profile.apiType !== "gemini";
  return {
    // Ollama and LM Studio ignore the newer name without complaint, so it goes only where it is needed.
    maxTokensName:
      vendor === "openai" || needsNewerName(profile) ? "max_completion_tokens" : "max_tokens",
    outputLimit: null,
    temperature: tuned ? LOCAL_TEMPERATURE : null,
    schemaBounds: tuned,
    responseFormat: vendor === "deepseek" ? "json_object" : "json_schema",
    ...adaptation,
  };
}

export type StepDown = {
  [Setting in keyof Dialect]: Readonly<{ setting: Setting; to: Dialect[Setting] }>;
}[keyof Dialect];

const OUTPUT_CAP = /max_?(?:completion_?|output_?)?tokens/i;
const OUT_OF_RANGE = /too (?:large|high)|at most|range|less than|exceed|maximum|<=| > /i;
const BOUNDS = /(?:min|max)_?(?:items|length)|grammar|repetition|sampler/i;
const FORMAT =
  /(?:\b|_)format\b|schema|json[_ ](?:object|mode)|mime.?type|grammar|structured|requested parameters/i;
const SMALLEST_OUTPUT_LIMIT = 256;

const UNKNOWN_FIELD =
  /unsupported|not supported|unknown|unrecogni[sz]ed|unexpected|not (?:permitted|allowed)|deprecated|instead/i;
/** How far from a field's name the complaint about it may stand. */
const NEAR = 40;

function refusesField(detail: string, name: string): boolean {
  // In an echo of the request, a number follows the name.
  const at = detail.search(new RegExp(`${name}(?![\\\\"']*: ?\\d)`));
  return (
    at >= 0 && UNKNOWN_FIELD.test(detail.slice(Math.max(0, at - NEAR), at + name.length + NEAR))
  );
}

function outputLimitIn(detail: string, asked: number): number | null {
  const limits = (detail.match(/\b\d+\b/g) ?? [])
    .map(Number)
    .filter((limit) => limit >= SMALLEST_OUTPUT_LIMIT && limit < asked);
  // Gemini names the first value that is too high.
  const excess = detail.includes("(exclusive)") ? 1 : 0;
  return limits.length > 0 ? Math.min(...limits) - excess : null;
}

/** The change that answers a server's objection, or null. No step is taken twice, so steps run out. */
export function stepDown(
  problem: Problem,
  sent: Dialect,
  taken: Adaptation,
  outputTokens: number,
): StepDown | null {
  if (problem.code !== "request-rejected") return null;
  const { detail } = problem;
  if (OUTPUT_CAP.test(detail) && OUT_OF_RANGE.test(detail)) {
    const to = sent.outputLimit === null ? outputLimitIn(detail, outputTokens) : null;
    return to === null ? null : { setting: "outputLimit", to };
  }
  // Many servers ignore the other name in silence, so an error that only quotes ours is no reason to change.
  if (refusesField(detail, sent.maxTokensName) && taken.maxTokensName === undefined) {
    const to = sent.maxTokensName === "max_tokens" ? "max_completion_tokens" : "max_tokens";
    return { setting: "maxTokensName", to };
  }
  if (sent.temperature !== null && /temperature/i.test(detail)) {
    return { setting: "temperature", to: null };
  }
  if (sent.responseFormat === "json_schema" && sent.schemaBounds && BOUNDS.test(detail)) {
    return { setting: "schemaBounds", to: false };
  }
  if (sent.responseFormat !== "prompt" && FORMAT.test(detail)) {
    const to = sent.responseFormat === "json_schema" ? "json_object" : "prompt";
    return { setting: "responseFormat", to };
  }
  return null;
}
