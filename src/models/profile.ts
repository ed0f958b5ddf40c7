import * as z from "zod";
import { ProblemError } from "../ports/problem";
import { isLoopback, parseAddress } from "./address";

export const API_TYPES = ["openai", "gemini", "ollama", "embedded"] as const;

/** `openai` covers every compatible server. `ollama` is its native API, which can set the context. */
export type ApiType = (typeof API_TYPES)[number];

/** The capabilities that this version asks for. A profile may list others. */
export type Capability = "chat" | "grounded_search" | "embeddings";

const usd = z.number().nonnegative();
const count = z.number().int().positive();
const SECONDS_IN_A_DAY = 86_400;

/** Unknown fields are kept, so that settings from a newer version survive an older one. */
export const providerProfileSchema = z.looseObject({
  providerId: z.string().min(1),
  apiType: z.enum(API_TYPES),
  baseUrl: z.string(),
  modelName: z.string(),
  capabilities: z.array(z.string()),
  /** For the prompt and the reply together. */
  contextTokens: count,
  maxConcurrency: count.nullable(),
  requestsPerMinute: count.nullable(),
  timeoutSeconds: z.number().positive().max(SECONDS_IN_A_DAY),
  /** The name of a secret, never the key itself. */
  secretName: z.string().nullable(),
  /** US dollars per million tokens on this server, in place of the price table's. */
  prices: z.looseObject({ input: usd, cachedInput: usd.optional(), output: usd }).optional(),
});

export type ProviderProfile = z.infer<typeof providerProfileSchema>;

/** Whether the model runs on this machine. */
export function isLocal(profile: Pick<ProviderProfile, "apiType" | "baseUrl">): boolean {
  if (profile.apiType === "embedded") return true;
  const url = parseAddress(profile.baseUrl);
  return url !== null && isLoopback(url);
}

export function assertCapable(
  { providerId: provider, capabilities }: ProviderProfile,
  capability: Capability,
): void {
  if (!capabilities.includes(capability))
    throw new ProblemError({ code: "missing-capability", provider, capability });
}
